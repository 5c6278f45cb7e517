// The keyboard and joystick: ten lines of eight switches, with no diodes.
#pragma once

#include <array>

#include "emu/base/bytes.hpp"

namespace cpckit {

struct Keyboard {
    static constexpr int line_count = 10;

    /// A set bit is a key held down.
    std::array<u8, line_count> held{};

    /// Numbers outside 0 to 79 are ignored.
    void set_key(int key, bool down);
    [[nodiscard]] bool is_down(int key) const { return (held[key / 8] >> key % 8 & 1) != 0; }

    /// What the sound chip's port sees with `line` selected: a clear bit for each key held, and for each
    /// ghost, which is the fourth corner of a rectangle of held keys.
    [[nodiscard]] u8 scan(int line) const;

    bool operator==(const Keyboard&) const = default;
};

}  // namespace cpckit
