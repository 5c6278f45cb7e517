// Where screen memory appears in the picture if the CRTC's registers stay as they are for a whole frame.
#pragma once

#include <optional>

#include "emu/machine/video.hpp"

namespace cpckit {

/// The top left of the displayed area, which is 16 * R1 pixels wide and R6 * (R9 + 1) lines tall.
BeamPosition display_origin(const Crtc& crtc);

/// The byte of the base RAM that is shown at a place; nothing for the border.
std::optional<u16> address_at(const Crtc& crtc, BeamPosition place);

/// The first of the 8 pixels where a byte of the base RAM is shown; nothing if it is not displayed.
std::optional<BeamPosition> place_of(const Crtc& crtc, u16 address);

}  // namespace cpckit
