// The suites that cpckit knows.
#pragma once

#include "kit/conformance/suite.hpp"

namespace cpckit::conformance {

Suite acid_chips_suite();
Suite acid_disc_suite();

}  // namespace cpckit::conformance
