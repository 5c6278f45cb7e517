#include "emu/machine/scan_forecast.hpp"

namespace cpckit {

namespace {

constexpr i64 t_states(i64 characters) {
    return Cycles(Micros(characters)).count();
}

/// Whether the row being shown is R1 characters from `line_ma`, and each row after it follows on.
bool rows_follow_on(const Crtc& crtc, int line_ma) {
    const auto& r = crtc.r;
    if (!crtc.orderly() || r[1] == 0 || r[1] > r[0] || (crtc.c0 > r[1] && crtc.h_display)) return false;
    if (crtc.c9 == r[9]) return crtc.c0 <= r[1] || crtc.row_ma == line_ma + r[1];
    return (crtc.type1.from_start ? crtc.start_address() : crtc.row_ma) == line_ma;
}

}  // namespace

bool ScanForecast::has_passed(Cycles now, u16 address, i64 drawn) const {
    if (!may_have_passed(now, address)) return false;
    if (now.count() >= until) return true;
    const int characters = ahead(address);
    if (only_raster >= 0) return screen_address(first + characters, only_raster) == (address & ~1);
    if (width == 0 || now.count() >= t_states(comes_round)) return true;
    const int raster = address >> 11 & 7;
    const i64 read_at =
        row_start + characters / width * row_length + raster * line_length + characters % width;
    return read_at >= drawn && t_states(read_at) <= now.count() &&
           screen_address(first + characters, raster) == (address & ~1);
}

ScanForecast forecast_scan(const Crtc& crtc, i64 time) {
    const auto& r = crtc.r;
    const i64 frame_end = t_states(time + crtc.to_frame_end());
    if (!crtc.v_display) return {frame_end, frame_end};

    const int line_ma = (crtc.ma - crtc.c0) & crtc_address_mask;
    if (!rows_follow_on(crtc, line_ma)) {
        // Type 2 may yet change the address of a line that is starting.
        if (crtc.type == 2 && crtc.line_start) return {};
        return {.from = t_states(time),
                .until = t_states(time + crtc.to_line_end()),
                .first = crtc.ma,
                .pace = t_states(1),
                .only_raster = crtc.raster()};
    }
    ScanForecast scan{.until = frame_end, .first = line_ma};
    scan.line_length = r[0] + 1;
    scan.row_length = (r[9] + 1) * scan.line_length;
    scan.row_start = time - crtc.c9 * scan.line_length - crtc.c0;
    scan.pace = static_cast<int>(t_states(scan.row_length)) / r[1];
    // A skew shows up to two characters of the next row.
    scan.from = t_states(scan.row_start) - (r[1] + 2) * scan.pace;
    if (r[9] < 8 && crtc.skew() == 0) {
        scan.width = r[1];
        scan.comes_round = scan.row_start + 0x400 / r[1] * scan.row_length;
    }
    return scan;
}

}  // namespace cpckit
