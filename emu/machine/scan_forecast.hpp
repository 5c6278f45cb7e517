// When the beam will read each byte of screen memory, so that a write need only make the video catch up if
// it would otherwise show too early. A forecast holds for as long as no CRTC register is written.
#pragma once

#include <algorithm>

#include "emu/base/time.hpp"
#include "emu/chips/crtc.hpp"

namespace cpckit {

/// By default it knows nothing, and so says yes to every question.
struct ScanForecast {
    /// In T-states. Before `until`, the character that is n after `first` in its 2K of memory is not read
    /// before `from + n * pace`.
    i64 from = 0, until = 0;
    int first = 0, pace = 0;

    /// In characters. Unless `width` is 0, rows of that many characters follow one another from
    /// `row_start`, and the address does not come round to `first` before `comes_round`.
    int width = 0, line_length = 0, row_length = 0;
    i64 row_start = 0, comes_round = 0;
    /// Unless this is -1, only one line is forecast, with this raster.
    int only_raster = -1;

    /// Very cheap, and often needlessly true.
    [[nodiscard]] bool may_have_passed(Cycles now, u16 address) const {
        return now.count() >= std::min(from + i64{ahead(address)} * pace, until);
    }

    /// False if the byte is surely not read between the start of character `drawn` and `now`.
    [[nodiscard]] bool has_passed(Cycles now, u16 address, i64 drawn) const;

    [[nodiscard]] int ahead(u16 address) const { return ((address >> 1) - first) & 0x3FF; }
};

/// For a CRTC that is at the start of character `time`.
ScanForecast forecast_scan(const Crtc& crtc, i64 time);

}  // namespace cpckit
