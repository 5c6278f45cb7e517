// The Z80 library's sources (docs/library.md), compiled into the program for projects to include.
#pragma once

#include "kit/host/embedded.hpp"

namespace cpckit {

/// By bare name: library.asm and its parts, and the firmware's jumpblock.asm and hardware.asm.
EmbeddedFiles runtime_files();

}  // namespace cpckit
