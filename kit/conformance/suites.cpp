#include "kit/conformance/suites.hpp"

namespace cpckit::conformance {

const std::vector<Suite>& all_suites() {
    static const std::vector<Suite> suites = {
        single_step_suite(), fuse_suite(),       zexdoc_suite(),
        zexall_suite(),      acid_chips_suite(), acid_disc_suite(),
    };
    return suites;
}

}  // namespace cpckit::conformance
