// The 6845 CRT controller.
#pragma once

#include <array>

#include "emu/base/bytes.hpp"

namespace cpckit {

/// Rn are the registers and Cn the counters that are compared with them.
struct Crtc {
    u8 type = 1;
    u8 selected = 0;
    std::array<u8, 18> r{};
    /// Character in the line, row in the frame, line in the row, line of the vertical adjustment.
    u8 c0 = 0, c4 = 0, c9 = 0, c5 = 0;
    u8 hsync_count = 0, vsync_count = 0;
    bool hsync = false, vsync = false, adjusting = false;
    bool h_display = false, v_display = false;
    /// The memory address, and its value at the start of the row.
    u16 ma = 0, row_ma = 0;

    bool operator==(const Crtc&) const = default;

    void step();
    void write(u8 value);
    [[nodiscard]] u8 read() const;
    [[nodiscard]] u16 start_address() const { return make_word(r[13], r[12]); }
};

/// Where in the base 64K the first of a character's two bytes is.
constexpr u16 screen_address(unsigned ma, unsigned ra) {
    return static_cast<u16>((ma & 0x3000) << 2 | (ra & 7) << 11 | (ma & 0x3FF) << 1);
}

}  // namespace cpckit
