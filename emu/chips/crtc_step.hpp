// One character of the CRTC: sync and display (ACCC 14 to 18). It is all inline for the video loop's sake.
#pragma once

#include <algorithm>

#include "emu/chips/crtc_lines.hpp"

namespace cpckit {

inline void Crtc::compare_hsync(CrtcSignals& signals) {
    const bool starts = c0 == r[2] && makes_hsync();
    if (!hsync) {
        if (starts) hsync_count = 0;
        hsync = starts;
    } else if (hsync_count == hsync_width() || (type == 1 && hsync_width() == 0)) {
        // Meeting R2 just as it ends, HSYNC goes on without its count being cleared (ACCC 15.3).
        hsync = starts && (type != 0 || written == 3);
        signals.hsync_restarts = hsync && type <= 1;
    }
    signals.hsync = is_asic() ? hsync_before : hsync;
}

inline void Crtc::start_vsync() {
    vsync_delay = VsyncDelay::none;
    if (vsync || type2.ghost_vsync) return;
    // ACCC 15.4.4
    type2.ghost_vsync = type == 2 && (hsync_before || (hsync && !line_start));
    vsync = !type2.ghost_vsync;
    // Type 0 does not count a line that it began in the middle of (ACCC 16.4.1.1).
    vsync_count = type == 0 && !line_start ? 0xFF : 0;
}

inline void Crtc::compare_vsync() {
    if (line_start && (vsync || type2.ghost_vsync) && !type0.frozen) {
        const bool counted = vsync_count != 0xFF;
        vsync_count = (vsync_count + 1) & 15;
        if (counted && vsync_count == vsync_width()) vsync = type2.ghost_vsync = false;
    }
    if (vsync_delay == VsyncDelay::line && line_start) start_vsync();

    bool reached = c4 == r[7];
    if (is_asic()) {
        reached &= line_start && asic.row_start;
    } else {
        reached &= !r7_matched;
        r7_matched = c4 == r[7];
        // Type 0 prepares for VSYNC at C0 = 2, and uses that up at C0 = 0 (ACCC 13.2.2).
        if (type == 0 && reached) {
            type0.vsync_blocked |= !line_start && c0 <= 2;
            reached = !type0.vsync_blocked && !(line_start && type0.short_line);
        }
    }
    if (reached) {
        // With R7 = 0 the ASICs still go by the parity of the frame before (ACCC 19.7.3).
        const bool odd = odd_frame != (is_asic() && c4 == 0);
        if (interlaced() && !odd) {
            vsync_delay = VsyncDelay::half_line;
        } else if (interlace_video() && (type == 0 || is_asic()) && (c4 & r[9] & 1) != 0) {
            vsync_delay = VsyncDelay::line;
        } else {
            start_vsync();
        }
    }
    if (vsync_delay == VsyncDelay::half_line && c0 == r[0] / 2) start_vsync();
}

/// What R6 lets through (ACCC 18.2).
inline Display Crtc::compare_r6() {
    const bool equal = c4 == r[6];
    if (type == 1) {
        if (equal && !type1.r6_matched) v_display = false;
        type1.r6_matched = equal;
        if (r[6] == 0) return Display::off;
    } else if (equal && is_asic()) {
        if (line_start) v_display = false;
    } else if (equal) {
        next_frame_odd = !odd_frame;
        // On a frame's first line, the start of the frame and R6 = 0 win by turns.
        if (c4 == 0 && c9 == 0 && c0 != r[1] && v_display) return Display::first_half;
        v_display = false;
    }
    return v_display ? Display::on : Display::off;
}

inline void Crtc::reach_r1() {
    h_display = false;
    if (type == 2 && line_start && last_line) {
        // The last line has only just ended, and the address is only half loaded (ACCC 17.4.3).
        ma = row_ma &= start_address();
    } else if (type == 2 && !line_start && last_of_frame_2()) {
        row_ma = start_address();
    } else if (latches_row()) {
        row_ma = ma;
    }
}

inline CrtcSignals Crtc::compare() {
    CrtcSignals signals;
    compare_hsync(signals);
    if (line_start && !(type == 2 && hsync)) h_display = true;
    if (c0 == r[1]) reach_r1();
    if (type == 0 && c0 <= 2) compare_last_line_0();
    if (type == 2) compare_last_line_2();
    compare_vsync();
    signals.vsync = vsync;
    signals.late_edge = written_late && (written == 2 || written == 3 || written == 7);

    signals.display = compare_r6();
    if (skew() != 0) {
        if (skew() == 3 || (display_history & skew()) == 0) signals.display = Display::off;
    } else if (!h_display) {
        signals.display = Display::off;
    } else if (c0 == r[0] && (type == 0 || type == 2) && signals.display == Display::on) {
        // A line that never met R1 still ends in a byte of border (ACCC 17.6.2).
        signals.display = Display::first_half;
    }
    return signals;
}

inline int Crtc::steady_characters() const {
    const auto until = [this](int position) { return ((position - c0 - 1) & 255) + 1; };
    int count = std::min({to_line_end(), until(r[1]), until(r[2])});
    if (hsync) count = std::min(count, ((hsync_width() - hsync_count - 1) & 15) + 1);
    if (vsync_delay == VsyncDelay::half_line) count = std::min(count, until(r[0] / 2));
    if (type == 1) return count;

    if (skew() != 0 && display_history != (h_display ? 3 : 0)) return 1;
    if (is_asic()) return hsync == hsync_before ? count : 1;
    if (type == 0 && c0 < 2 && (last_line || adjusting || type0.frozen || type0.row_carry)) return 1;
    return std::min({count, until(0), h_display ? until(r[0]) : count});
}

inline void Crtc::advance(int characters) {
    if (hsync) {
        hsync_count = (hsync_count + characters) & 15;
        if (type == 2 && hsync_count == hsync_width()) {
            type2.previous_last = on_last_line();
            type2.watching |= !type2.previous_last;
        }
    }
    hsync_before = hsync;
    written = no_register;
    written_late = line_start = false;
    c0 += characters - 1;
    const bool shown = h_display && !(type == 0 && c0 == r[0]);
    display_history = (characters > 1 ? h_display : display_history & 1) * 2 + shown;
    if (c0 == r[0]) {
        end_line();
    } else {
        ++c0;
        ma = (ma + characters) & crtc_address_mask;
    }
}

inline bool Crtc::plain_line() const {
    if (written != no_register || vsync_delay != VsyncDelay::none) return false;
    if (c4 == r[7] && (is_asic() ? asic.row_start : !r7_matched)) return false;
    if (type == 0) return r[6] != 0 && !type0.frozen;
    return type != 2 || (r[6] != 0 && c4 != r[4] && c4 != 0 && type2.watching && !type2.previous_last);
}

inline Display Crtc::run_plain_line() {
    if (type == 2) compare_last_line_2();
    compare_vsync();
    const Display display = compare_r6();
    line_start = false;
    if (type == 0 && (adjusting || on_last_line())) {
        for (; c0 <= 2; ++c0) compare_last_line_0();
    }
    h_display = true;
    if (r[1] <= r[0]) {
        ma = (ma + r[1]) & crtc_address_mask;
        reach_r1();
    }
    display_history = (r[1] >= r[0]) * 2 + h_display;
    c0 = r[0];
    end_line();
    return display;
}

}  // namespace cpckit
