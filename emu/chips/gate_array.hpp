// The Gate Array's video and interrupt half. The machine keeps its ROM enables.
#pragma once

#include <array>

#include "emu/base/bytes.hpp"

namespace cpckit {

struct GateArray {
    static constexpr int border = 16;

    /// Hardware colour numbers of the 16 pens and the border.
    std::array<u8, 17> inks{};
    u8 pen = 0;
    /// The mode in force, and the one that the next HSYNC brings in.
    u8 mode = 0, next_mode = 0;
    /// HSYNCs towards the next interrupt.
    u8 r52 = 0;
    /// HSYNCs since VSYNC began; it stops at 26.
    u8 v26 = 26;
    bool interrupt = false;

    bool operator==(const GateArray&) const = default;
};

}  // namespace cpckit
