// All that decides the pixels of one line of the picture, and the painter that makes them from it.
#pragma once

#include <array>

#include "emu/base/picture.hpp"

namespace cpckit {

/// Hardware colour numbers of the 16 pens and the border.
using Inks = std::array<u8, 17>;

/// A column is a character. Column 1 starts at pixel `phase`, so that with columns 0 and 49 the picture is
/// covered wherever the monitor has put the line. Masks have a bit for each column.
struct ScanLine {
    static constexpr int columns = 50;
    static constexpr int column_width = 16;

    /// It takes effect in the middle of the column before: the Gate Array shows pixels a character late.
    struct InkChange {
        u16 column : 6, pen : 5, colour : 5;
    };

    u64 displayed = 0;
    /// Of those, the ones whose second byte is border.
    u64 halved = 0;
    u64 blank = 0;
    /// Where blanking starts or stops four pixels late.
    u64 late = 0;
    /// The two bits of the mode, outside blanking.
    u64 mode_low = 0, mode_high = 0;
    std::array<u8, 2 * std::size_t{columns}> bytes{};
    /// At the left of the line.
    Inks inks{};
    u8 phase = 0;
    /// Blanking is not held back like pixels, so it starts and stops this far before its columns.
    u8 blank_lead = 0;
    u8 change_count = 0;
    /// Twice what a Z80 can write in the time.
    std::array<InkChange, 36> changes{};
};

class LinePainter {
public:
    /// Paints the pixels of a line from `left` to just before `right`.
    void paint(const ScanLine& line, Pixel* pixels, int left = 0, int right = picture_width);

private:
    /// Four pixels: half a byte's worth in every mode.
    using Quad [[gnu::vector_size(16)]] = Pixel;

    void paint_columns(const ScanLine& line, Pixel* out, int first, int end);
    void paint_bytes(Pixel* out, const u8* bytes, int count) const;
    void set_mode(int mode);
    void set_ink(int pen, u8 colour);

    Inks inks_{};
    /// None until the first pixels are painted.
    int mode_ = -1;
    /// For each byte, where the quad of its first half is; and then the same for second halves.
    const u8* halves_ = nullptr;
    /// The pixels of each value of half a byte, in that mode and those inks.
    std::array<Quad, 16> quads_{};
};

}  // namespace cpckit
