// Emulated time. A moment is the time since power-on.
#pragma once

#include <chrono>
#include <cstdint>

namespace cpckit {

/// Periods of the Z80's 4 MHz clock (T-states).
using Cycles = std::chrono::duration<std::int64_t, std::ratio<1, 4'000'000>>;

/// One CRTC character, one NOP, and the rhythm that the Gate Array forces on the bus.
using Micros = std::chrono::microseconds;

/// A frame of the standard screen: 312 lines of 64 characters.
inline constexpr Micros standard_frame{19'968};

inline constexpr Cycles never{INT64_MAX / 2};

}  // namespace cpckit
