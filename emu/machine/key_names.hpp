// The CPC's key numbers: eight times the line of the matrix, plus the bit. Names are the English keys'.
#pragma once

#include <optional>
#include <string_view>

namespace cpckit {

inline constexpr int key_count = 80;

namespace keys {
inline constexpr int up = 0;
inline constexpr int right = 1;
inline constexpr int down = 2;
inline constexpr int enter = 6;
inline constexpr int left = 8;
inline constexpr int copy = 9;
inline constexpr int clr = 16;
inline constexpr int return_key = 18;
inline constexpr int shift = 21;
inline constexpr int control = 23;
inline constexpr int space = 47;
inline constexpr int escape = 66;
inline constexpr int tab = 68;
inline constexpr int caps_lock = 70;
inline constexpr int joy_up = 72;
inline constexpr int joy_down = 73;
inline constexpr int joy_left = 74;
inline constexpr int joy_right = 75;
/// The only button of most joysticks. The firmware guide calls it Fire 2.
inline constexpr int joy_fire = 76;
inline constexpr int joy_fire2 = 77;
inline constexpr int joy_fire3 = 78;
inline constexpr int del = 79;
}  // namespace keys

/// A name in any case, or a number from 0 to 79. So "1" is key 1, and the key marked 1 is "digit1".
std::optional<int> key_from_name(std::string_view name);

/// In lower case; empty if there is no such key.
std::string_view key_name(int key);

}  // namespace cpckit
