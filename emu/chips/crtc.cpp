#include "emu/chips/crtc.hpp"

namespace cpckit {

void Crtc::step() {
    ma = (ma + 1) & 0x3FFF;
    if (c0++ == r[0]) {
        c0 = 0;
        h_display = true;
        if (vsync && (++vsync_count & 15) == 0) vsync = false;
        const u8 row = c4;
        bool frame_ends = false;
        if (adjusting) frame_ends = (++c5 & 31) == r[5];
        if (c9 == r[9]) {
            c9 = 0;
            if (c4 == r[4] && !adjusting) {
                adjusting = true;
                c5 = 0;
                frame_ends = r[5] == 0;
            }
            c4 = (c4 + 1) & 127;
        } else {
            c9 = (c9 + 1) & 31;
        }
        if (frame_ends) {
            c4 = c9 = 0;
            adjusting = false;
            v_display = true;
            row_ma = start_address();
        }
        if (c4 == r[6]) v_display = false;
        if (c4 != row && c4 == r[7] && !vsync) {
            vsync = true;
            vsync_count = 0;
        }
        ma = row_ma;
    }
    if (c0 == r[1]) {
        h_display = false;
        if (c9 == r[9]) row_ma = ma;
    }
    if (hsync && (++hsync_count & 15) == (r[3] & 15)) hsync = false;
    if (c0 == r[2] && !hsync && (r[3] & 15) != 0) {
        hsync = true;
        hsync_count = 0;
    }
}

void Crtc::write(u8 value) {
    constexpr std::array<u8, 16> masks{255, 255, 255, 255, 127, 31,  127, 127,
                                       243, 31,  127, 31,  63,  255, 63,  255};
    if (selected < masks.size()) r[selected] = value & masks[selected];
}

u8 Crtc::read() const {
    return selected >= (type == 0 ? 12 : 14) && selected < r.size() ? r[selected] : 0;
}

}  // namespace cpckit
