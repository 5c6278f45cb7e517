#include "emu/machine/renderer.hpp"

#include <algorithm>
#include <cstring>

#include "emu/base/colours.hpp"

namespace cpckit {

namespace {

constexpr int character_width = 16;
constexpr Pixel blank_pixel = colour_pixel(0);
/// An ink written during a character takes effect in the middle of the one before, which is then on show.
constexpr int ink_edge = 8;

constexpr auto hardware_pixels = [] {
    std::array<Pixel, hardware_colour_count> pixels{};
    for (unsigned colour = 0; colour < pixels.size(); ++colour) pixels[colour] = hardware_pixel(colour);
    return pixels;
}();

/// The four bits that decide each half of a byte, by mode. They are the pen in modes 0 and 3, two pens in
/// mode 1, and four in mode 2.
constexpr auto byte_halves = [] {
    std::array<std::array<std::array<u8, 2>, 256>, 4> halves{};
    for (unsigned byte = 0; byte < 256; ++byte) {
        const auto pen = [byte](int pixel) {
            const unsigned bits = byte << pixel;
            return (bits >> 7 & 1) | (bits >> 2 & 2) | (bits >> 3 & 4) | (bits << 2 & 8);
        };
        for (int half = 0; half < 2; ++half) {
            halves[0][byte][half] = pen(half);
            halves[1][byte][half] = (pen(half * 2) & 3) << 2 | (pen(half * 2 + 1) & 3);
            halves[2][byte][half] = byte << half * 4 >> 4 & 15;
            halves[3][byte][half] = pen(half) & 3;
        }
    }
    return halves;
}();

constexpr unsigned pen_in_half(int mode, unsigned half, int pixel) {
    if (mode == 1) return pixel < 2 ? half >> 2 : half & 3;
    return mode == 2 ? half >> (3 - pixel) & 1 : half;
}

/// For modes 1 and 2, by pen: all ones in the pixels of each half that the pen colours.
constexpr auto pen_masks = [] {
    std::array<std::array<std::array<Pixel, 64>, 4>, 2> masks{};
    for (int mode = 1; mode <= 2; ++mode) {
        for (int pixel = 0; pixel < 64; ++pixel)
            masks[mode - 1][pen_in_half(mode, pixel / 4, pixel % 4)][pixel] = ~0U;
    }
    return masks;
}();

void fill_pixels(Pixel* out, int count, Pixel colour) {
    for (; count >= character_width; count -= character_width, out += character_width) {
#pragma GCC unroll 16
        for (int pixel = 0; pixel < character_width; ++pixel) out[pixel] = colour;
    }
    std::fill_n(out, count, colour);
}

}  // namespace

Renderer::Renderer(const u8* base_ram) : ram_(base_ram), picture_(std::make_unique_for_overwrite<Picture>()) {
    end_frame(0);
    restart({});
}

void Renderer::restart(const GateArray& gate_array) {
    for (std::size_t pen = 0; pen < inks_.size(); ++pen) inks_[pen] = hardware_pixel(gate_array.inks[pen]);
    set_mode(gate_array.mode);
    tail_ = {};
    applied_ = queued_ = 0;
    changes_[0].time = no_change;
}

void Renderer::set_mode(u8 mode) {
    mode_ = mode & 3;
    for (unsigned half = 0; half < quads_.size(); ++half) {
        const auto ink = [&](int pixel) { return inks_[pen_in_half(mode_, half, pixel)]; };
        quads_[half] = Quad{ink(0), ink(1), ink(2), ink(3)};
    }
}

inline void Renderer::set_ink(int pen, u8 colour) {
    const Pixel change = inks_[pen] ^ hardware_pixels[colour];
    inks_[pen] ^= change;
    if (mode_ == 0 || mode_ == 3) {
        if (pen != GateArray::border) quads_[pen] ^= change;
    } else if (pen < 4) {
        const Pixel* masks = pen_masks[mode_ - 1][pen].data();
#pragma GCC unroll 16
        for (std::size_t half = 0; half < quads_.size(); ++half) {
            Quad mask;
            std::memcpy(&mask, masks + half * 4, sizeof mask);
            quads_[half] ^= mask & change;
        }
    }
}

inline void Renderer::draw_characters(Pixel* out, unsigned ma, unsigned raster, int count) const {
    const auto& halves = byte_halves[mode_];
    const Quad* quads = quads_.data();
    while (count > 0) {
        const int run = std::min<int>(count, 0x400 - (ma & 0x3FF));
        const u8* bytes = ram_ + screen_address(ma, raster);
        for (const u8* end = bytes + run * 2; bytes != end; bytes += 2, out += character_width) {
            const auto& first = halves[bytes[0]];
            const auto& second = halves[bytes[1]];
            std::memcpy(out, quads + first[0], sizeof(Quad));
            std::memcpy(out + 4, quads + first[1], sizeof(Quad));
            std::memcpy(out + 8, quads + second[0], sizeof(Quad));
            std::memcpy(out + 12, quads + second[1], sizeof(Quad));
        }
        count -= run;
        ma += run;
    }
}

/// One character from pixel `from` on, as much of it as lies in the picture. Null `bytes` are blank.
inline void Renderer::draw_part(Pixel* line, int x, int from, const u8* bytes, Display display) const {
    for (int pixel = from; pixel < character_width; pixel += 4) {
        Quad quad = Quad{} + (bytes != nullptr ? inks_[GateArray::border] : blank_pixel);
        if (bytes != nullptr && (display == Display::on || (display == Display::first_half && pixel < 8))) {
            quad = quads_[byte_halves[mode_][bytes[pixel / 8]][pixel / 4 % 2]];
        }
        const int left = x + pixel;
        if (left >= 0 && left + 4 <= picture_width) {
            std::memcpy(line + left, &quad, sizeof quad);
        } else {
            for (int i = std::max(0, -left); i < std::min(4, picture_width - left); ++i)
                line[left + i] = quad[i];
        }
    }
}

inline void Renderer::redraw_tail(int from) const {
    if (tail_.line == nullptr) return;
    draw_part(tail_.line, tail_.x, from, tail_.blank ? nullptr : tail_.bytes.data(), tail_.display);
}

inline void Renderer::draw(const Span& span) {
    const int end = span.x + span.characters * character_width;
    tail_.line = nullptr;
    if (span.y < 0 || span.y >= picture_height || span.x >= picture_width || end <= 0) return;

    Pixel* line = &picture_->pixels[span.y * picture_width];
    const auto bytes_at = [&](int x) {
        return ram_ + screen_address(span.ma + (x - span.x) / character_width, span.raster);
    };
    const int right = std::min(end, picture_width);
    if (span.blank || span.display == Display::off) {
        const int left = std::max(span.x, 0);
        fill_pixels(line + left, right - left, span.blank ? blank_pixel : inks_[GateArray::border]);
    } else {
        int x = span.x >= 0 ? span.x : -(-span.x % character_width);
        while (x < right) {
            const int whole = x >= 0 && span.display == Display::on ? (right - x) / character_width : 0;
            if (whole > 0) {
                draw_characters(line + x, span.ma + (x - span.x) / character_width, span.raster, whole);
            } else {
                draw_part(line, x, 0, bytes_at(x), span.display);
            }
            x += std::max(whole, 1) * character_width;
        }
    }
    const int last = end - character_width;
    if (last < picture_width) {
        const u8* bytes = bytes_at(last);
        tail_ = {line, last, {bytes[0], bytes[1]}, span.display, span.blank};
    }
}

inline void Renderer::apply_next_change() {
    const InkChange& change = changes_[applied_];
    set_ink(change.pen, change.colour);
    redraw_tail(ink_edge);
    if (++applied_ == queued_) {
        applied_ = queued_ = 0;
        changes_[0].time = no_change;
    }
}

void Renderer::paint(const Span& span) {
    if (span.mode != mode_) set_mode(span.mode);
    if (span.blank != tail_.blank) {
        tail_.blank = span.blank;
        redraw_tail(span.blank_edge);
    }
    const i64 end = span.time + span.characters;
    Span rest = span;
    while (true) {
        const int before = static_cast<int>(std::min(changes_[applied_].time, end) - rest.time);
        if (before > 0) {
            rest.characters = before;
            draw(rest);
            rest.time += before;
            if (rest.time == end) return;
            rest.x += before * character_width;
            rest.ma += before;
        }
        apply_next_change();
    }
}

void Renderer::end_frame(int y) {
    const int lit = std::clamp(y, 0, picture_height) * picture_width;
    fill_pixels(picture_->pixels.data() + lit, picture_width * picture_height - lit, blank_pixel);
    tail_.line = nullptr;
}

}  // namespace cpckit
