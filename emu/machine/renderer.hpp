// Turns screen memory into final pixels, a span of characters at a time. Changes of ink wait in a queue
// until the span that they fall in is drawn, so writing one needs no catching up.
#pragma once

#include <array>
#include <limits>
#include <memory>

#include "emu/base/picture.hpp"
#include "emu/chips/crtc.hpp"
#include "emu/chips/gate_array.hpp"

namespace cpckit {

/// Characters in a row on one of the monitor's lines, during which only the address moves.
struct Span {
    /// Of the first character, in microseconds.
    i64 time;
    /// In the picture, or outside it.
    int x, y;
    int characters;
    u16 ma;
    u8 raster;
    u8 mode;
    Display display;
    bool blank;
    /// Pixels are a character behind the CRTC but blanking is not, so where blanking starts or stops it
    /// does so at this pixel of the character before.
    u8 blank_edge;
};

class Renderer {
public:
    explicit Renderer(const u8* base_ram);

    [[nodiscard]] PictureView picture() const { return picture_->pixels; }

    /// Forgets all that was waiting, and takes up these inks.
    void restart(const GateArray& gate_array);
    [[nodiscard]] bool queue_full() const { return queued_ + 1 >= changes_.size(); }
    void change_ink(i64 time, u8 pen, u8 colour) {
        changes_[queued_] = {time, pen, colour};
        changes_[++queued_].time = no_change;
    }

    void paint(const Span& span);
    /// The beam has flown back from this line, and left the rest of the picture dark.
    void end_frame(int y);

private:
    /// Four pixels: a T-state's worth, and half a byte's in every mode.
    using Quad [[gnu::vector_size(16)]] = Pixel;

    struct alignas(64) Picture {
        std::array<Pixel, std::size_t{picture_width} * picture_height> pixels;
    };

    struct InkChange {
        i64 time;
        u8 pen, colour;
    };
    static constexpr i64 no_change = std::numeric_limits<i64>::max();

    /// The character drawn last, whose end may have to be drawn again. `line` is null if it is not seen.
    struct Tail {
        Pixel* line = nullptr;
        int x = 0;
        std::array<u8, 2> bytes{};
        Display display = Display::off;
        bool blank = false;
    };

    void set_mode(u8 mode);
    void set_ink(int pen, u8 colour);
    void apply_next_change();
    void draw(const Span& span);
    void draw_characters(Pixel* out, unsigned ma, unsigned raster, int count) const;
    void draw_part(Pixel* line, int x, int from, const u8* bytes, Display display) const;
    void redraw_tail(int from) const;

    const u8* ram_;
    std::unique_ptr<Picture> picture_;
    std::array<Pixel, 17> inks_{};
    u8 mode_ = 0;
    /// The pixels of each value of half a byte, in the present mode and inks.
    std::array<Quad, 16> quads_{};
    Tail tail_;
    std::size_t applied_ = 0, queued_ = 0;
    std::array<InkChange, 256> changes_{};
};

}  // namespace cpckit
