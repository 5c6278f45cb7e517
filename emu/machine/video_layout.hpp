// Where screen memory appears in the picture if the CRTC's registers stay as they are for a whole frame.
#pragma once

#include <optional>

#include "emu/machine/video.hpp"

namespace cpckit {

/// Where C0 = 0 is shown once the monitor has locked. It follows the middle of the horizontal pulse.
inline int locked_left(const Crtc& crtc) {
    const int width = crtc.hsync_width() == 0 ? 16 : crtc.hsync_width();
    const int pulse_end = std::clamp(width, int{GateArray::pulse_start}, int{GateArray::pulse_end});
    const int middle =
        crtc.r[2] * Monitor::character + (GateArray::pulse_start + pulse_end) * Monitor::character / 2;
    return Monitor::sync_centre - middle + (crtc.r[0] + 1) * Monitor::character - Monitor::line_length;
}

/// Puts the monitor where it would be had it long been locked, for a state that comes without one.
void lock_monitor(VideoState& state);

/// The top left of the displayed area, which is 16 * R1 pixels wide and R6 * (R9 + 1) lines tall.
BeamPosition display_origin(const Crtc& crtc);

/// The byte of the base RAM that is shown at a place; nothing for the border.
std::optional<u16> address_at(const Crtc& crtc, BeamPosition place);

/// The first of the 8 pixels where a byte of the base RAM is shown; nothing if it is not displayed.
std::optional<BeamPosition> place_of(const Crtc& crtc, u16 address);

}  // namespace cpckit
