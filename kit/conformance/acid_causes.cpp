#include "kit/conformance/acid.hpp"

namespace cpckit::conformance {

std::string_view acid_failure_cause(std::string_view, std::string_view) {
    return {};
}

}  // namespace cpckit::conformance
