// Disc images in the standard and extended DSK formats, with Simon Owen's extensions for weak sectors,
// gap data, long sector lists and sector positions.
#pragma once

#include "emu/media/disc.hpp"

namespace cpckit {

/// Whether the bytes start as a DSK of either kind does.
bool is_dsk(ByteView file);

/// Tracks that the file leaves out are unformatted.
Disc read_dsk(ByteView file);

/// Always an extended DSK, which can hold any disc.
Bytes write_dsk(const Disc& disc);

}  // namespace cpckit
