// How each type of CRTC counts lines, rows and frames (ACCC 10 to 13 and 19).
#pragma once

#include "emu/chips/crtc.hpp"

namespace cpckit {

inline bool Crtc::row_ends() const {
    if (is_asic()) return c9 >= r[9];
    if (type == 2 || !(interlace_video() || type0.doubled)) return c9 == r[9];
    if (type == 1) return ((c9 + (~r[9] & 1)) & 30) == (r[9] & 30);
    // Type 0 takes up the parity on R9's side at once, but on C9's side only with the next line.
    const int parity = odd_frame != ((c4 & r[9] & 1) != 0);
    return raster() == (interlace_video() ? (r[9] + ((r[9] ^ parity) & 1)) & 31 : r[9]);
}

inline bool Crtc::on_last_line() const {
    return c4 == r[4] && row_ends();
}

inline bool Crtc::interlace_adds_line() const {
    return interlaced() && !extra_line && (type == 0 || type == 2 ? next_frame_odd : !odd_frame);
}

/// Whether the address at C0 = R1 becomes the start of the next line.
inline bool Crtc::latches_row() const {
    if (type == 2 && interlace_video()) return type2.half_row_line == r[9] / 2;
    if (type1.parity_in_row_end && !odd_frame) return false;
    return row_ends() && !(is_asic() && adjusting);
}

inline bool Crtc::last_of_frame_2() const {
    if (extra_line) return interlaced();
    return (adjusting ? ((c5 + 1) & 31) == r[5] : last_line && r[5] == 0) && !interlace_adds_line();
}

inline void Crtc::start_frame() {
    c4 = c9 = c5 = 0;
    adjusting = extra_line = false;
    v_display = true;
    odd_frame = odd_lines = type == 0 || type == 2 ? next_frame_odd : !odd_frame;
}

/// Type 0 has no C5: it ends the frame when the next C9 would equal R5, and takes the first three
/// characters of a line to find that out (ACCC 13.2).
inline void Crtc::compare_last_line_0() {
    if (c0 == 1 || (c0 == 0 && !type0.frozen)) last_line |= !adjusting && on_last_line();
    if (c0 == 2 && type0.row_carry && r[0] != 2) {
        type0.row_carry = false;
        c4 = (c4 + 1) & 127;
        type0.next_c9 = (c9 + 1) & 31;
    }
    if (!last_line && !adjusting) return;
    if (c0 == 1) type0.next_c9 = on_last_line() ? 0 : (c9 + 1) & 31;
    if (c0 == 2 && type0.next_c9 == r[5]) type0.frame_ending = true;
}

inline void Crtc::end_line_0() {
    adjusting |= last_line;
    const bool next_row = adjusting ? on_last_line() : row_ends();
    const bool carry = next_row || type0.row_carry;
    const u8 next_c9 = next_row ? 0 : (c9 + 1) & 31;
    if (c0 >= 2 && adjusting && next_c9 == r[5]) type0.frame_ending = true;
    if (carry || type0.frame_ending) type0.vsync_blocked = false;
    if (c0 == 0) {
        if (carry && !type0.frozen) c4 = (c4 + 1) & 127;
    } else if (type0.frame_ending && !interlace_adds_line()) {
        start_frame();
        type0.frame_ending = false;
        row_ma = start_address();
    } else {
        extra_line = type0.frame_ending;
        // With no C0 = 2 on this line, the verdict comes a line late.
        if (c0 == 1 && adjusting && type0.next_c9 == r[5]) type0.frame_ending = true;
        if (carry) c4 = (c4 + 1) & 127;
        c9 = next_c9;
    }
    last_line = type0.row_carry = false;
    type0.frozen = c0 == 0;
    type0.short_line = c0 < 2;
    type0.doubled = interlace_video();
    ma = row_ma;
}

inline void Crtc::end_line_1() {
    const bool next_row = row_ends();
    const bool last = next_row && c4 == r[4];
    const bool first_row = c4 == 0;
    bool ends = false;
    if (latches_row()) type1.from_start = false;
    if (adjusting) {
        c5 = (c5 + 1) & 31;
        // R5 = 0 is never found equal to C5, so the frame goes on until C4 comes round (ACCC 11.3.2).
        ends = extra_line || (r[5] != 0 && c5 == r[5]);
    } else if (last || type1.adjust_armed) {
        adjusting = true;
        ends = r[5] == 0;
        // ACCC 11.2.4
        if (last && first_row) type1.from_start = true;
    }
    type1.adjust_armed = false;

    const bool restarts = ends ? !interlace_adds_line() : last && r[5] == 0;
    if (restarts) {
        start_frame();
        type1.from_start = true;
        type1.parity_in_row_end = false;
    } else if (next_row) {
        c4 = (c4 + 1) & 127;
        odd_lines ^= (r[9] & 1) == 0;
    }
    extra_line = ends && !restarts;
    if (restarts || next_row) {
        c9 = interlace_video() && odd_lines;
    } else {
        c9 = (c9 + (interlace_video() ? 2 : 1)) & 31;
    }
    type1.in_border = !v_display || (c4 == r[6] && !type1.r6_matched);
    ma = type1.from_start ? start_address() : row_ma;
}

/// ACCC 12.4.1
inline void Crtc::compare_last_line_2() {
    if (line_start) {
        last_line = on_last_line() && !type2.previous_last && !hsync;
        type2.watching = c4 != 0 || c9 != 0;
    } else if ((written == 4 || written == 9) && type2.watching && !hsync) {
        last_line |= on_last_line();
    }
}

inline void Crtc::end_line_2() {
    if (last_of_frame_2()) {
        start_frame();
        type2.half_row_line = 0;
    } else {
        if (extra_line) {
            extra_line = adjusting = false;
        } else if (adjusting || last_line) {
            c5 = adjusting ? (c5 + 1) & 31 : 0;
            adjusting = true;
            extra_line = c5 == r[5];
        }
        type2.half_row_line = c9 == r[9] || c9 == r[9] / 2 ? 0 : (type2.half_row_line + 1) & 31;
        if (c9 == r[9]) c4 = (c4 + 1) & 127;
        c9 = c9 == r[9] ? 0 : (c9 + 1) & 31;
    }
    ma = row_ma;
}

/// The ASICs count the adjustment in C9, leave C4 at R4 meanwhile, and cannot overflow C9.
inline void Crtc::end_line_asic() {
    const bool last = !adjusting && on_last_line();
    const bool ends = adjusting ? extra_line || c9 + 1 >= r[5] : last && r[5] == 0;
    asic.row_start = !adjusting && row_ends();
    if (ends && !interlace_adds_line()) {
        start_frame();
        c9 = interlace_video() && odd_lines;
        row_ma = start_address();
        asic.row_start = true;
        ++asic.frames;
    } else if (ends || last) {
        adjusting = true;
        extra_line = ends;
        c9 = 0;
    } else if (asic.row_start) {
        c4 = (c4 + 1) & 127;
        odd_lines ^= (r[9] & 1) != 0;
        c9 = interlace_video() && odd_lines;
    } else {
        c9 = (interlace_video() && !adjusting ? (c9 + 2) | odd_lines : c9 + 1) & 31;
    }
    ma = row_ma;
}

inline void Crtc::end_line() {
    switch (type) {
    case 0: end_line_0(); break;
    case 1: end_line_1(); break;
    case 2: end_line_2(); break;
    default: end_line_asic(); break;
    }
    c0 = 0;
    line_start = true;
}

}  // namespace cpckit
