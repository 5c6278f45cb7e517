// The game that cpckit starts with when it is given no file.
#pragma once

#include "kit/host/embedded.hpp"

namespace cpckit {

/// bloody-invaders.dsk and bloody-invaders.dbg.json.
EmbeddedFiles example_files();

}  // namespace cpckit
