// The loop that moves the CRTC, the Gate Array and the monitor on together.
#pragma once

#include "emu/machine/video.hpp"

namespace cpckit {

/// Runs the chips up to the start of character `end`, drawing if there is a renderer.
/// `line_shape_since` is the start of the first whole line since R0, R2, R3 or R8 changed.
void run_video(VideoState& state, Renderer* renderer, i64 end, i64 line_shape_since);

}  // namespace cpckit
