// The loop that moves the CRTC, the Gate Array and the monitor on together.
#pragma once

#include "emu/machine/video.hpp"

namespace cpckit {

/// Runs the chips up to the start of character `end`, drawing if there is a renderer. No register that
/// shapes a line (R0 to R3, R8) has changed from character `line_shape_since` on.
void run_video(VideoState& state, Renderer* renderer, i64 end, i64 line_shape_since);

}  // namespace cpckit
