// The CPC's 27 colours. The firmware and BASIC number them 0 to 26, as 9 * green + 3 * red + blue with each
// gun off, half or full; the Gate Array has 32 hardware numbers, five of which are repeats.
#pragma once

#include <array>
#include <string_view>

#include "emu/base/picture.hpp"

namespace cpckit {

inline constexpr int colour_count = 27;
inline constexpr int hardware_colour_count = 32;

/// By firmware number.
inline constexpr std::array<std::string_view, colour_count> colour_names{
    "Black",         "Blue",          "Bright Blue",    "Red",    "Magenta",      "Mauve",
    "Bright Red",    "Purple",        "Bright Magenta", "Green",  "Cyan",         "Sky Blue",
    "Yellow",        "White",         "Pastel Blue",    "Orange", "Pink",         "Pastel Magenta",
    "Bright Green",  "Sea Green",     "Bright Cyan",    "Lime",   "Pastel Green", "Pastel Cyan",
    "Bright Yellow", "Pastel Yellow", "Bright White"};

/// Only the low five bits count, so the byte sent to the Gate Array (&40 to &5F) will do too.
constexpr int firmware_colour(unsigned hardware) {
    constexpr std::array<u8, hardware_colour_count> numbers{13, 13, 19, 25, 1,  7,  10, 16, 7,  25, 24,
                                                            26, 6,  8,  15, 17, 1,  19, 18, 20, 0,  2,
                                                            9,  11, 4,  22, 21, 23, 3,  5,  12, 14};
    return numbers[hardware % hardware_colour_count];
}

/// The hardware number, 0 to 31, that the firmware uses for its colour 0 to 26.
constexpr u8 hardware_colour(int firmware) {
    constexpr std::array<u8, colour_count> numbers{20, 4,  21, 28, 24, 29, 12, 5,  13, 22, 6,  23, 30, 0,
                                                   31, 14, 7,  15, 18, 2,  19, 26, 25, 27, 10, 3,  11};
    return numbers.at(firmware);
}

/// For a firmware number.
constexpr Pixel colour_pixel(int firmware) {
    constexpr std::array<Pixel, 3> levels{0x00, 0x80, 0xFF};
    return 0xFF000000 | levels[firmware / 3 % 3] << 16 | levels[firmware / 9 % 3] << 8 | levels[firmware % 3];
}

constexpr Pixel hardware_pixel(unsigned hardware) {
    return colour_pixel(firmware_colour(hardware));
}

}  // namespace cpckit
