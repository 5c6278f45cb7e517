#include "emu/machine/renderer.hpp"

#include <type_traits>

#include "emu/base/colours.hpp"

namespace cpckit {

namespace {

static_assert(std::has_unique_object_representations_v<ScanLine>, "lines are compared as bytes");

/// No real line has these phases.
constexpr u8 unknown_line = 0xFF;
constexpr u8 dark_line = 0xFE;

/// Moves a line into another's place and leaves it empty. True if the two differed.
bool move_line(ScanLine& from, ScanLine& to) {
    using Piece [[gnu::vector_size(16)]] = u64;
    static_assert(sizeof(ScanLine) % sizeof(Piece) == 0);
    char* source = reinterpret_cast<char*>(&from);
    char* target = reinterpret_cast<char*>(&to);
    Piece differences{};
#pragma GCC unroll 16
    for (std::size_t offset = 0; offset < sizeof(ScanLine); offset += sizeof(Piece)) {
        Piece next;
        Piece last;
        std::memcpy(&next, source + offset, sizeof next);
        std::memcpy(&last, target + offset, sizeof last);
        differences |= next ^ last;
        std::memcpy(target + offset, &next, sizeof next);
        std::memset(source + offset, 0, sizeof next);
    }
    return (differences[0] | differences[1]) != 0;
}

}  // namespace

Renderer::Renderer(const u8* base_ram) : ram_(base_ram), screen_(std::make_unique_for_overwrite<Screen>()) {
    end_frame(0);
}

void Renderer::restart(const Inks& inks, int x, int blank_lead) {
    line_ = {};
    left_ = std::clamp(x, 0, picture_width);
    blank_lead_ = blank_lead;
    ink_.taken = queued_;
    std::ranges::transform(inks, ink_.inks.begin(), [](u8 colour) { return colour % hardware_colour_count; });
}

inline void Renderer::add_inks(ScanLine& line, InkCursor& cursor, const BeamMoment& beam) const {
    const i64 first_column = beam.time - column_at(beam.x);
    const auto due_by = [&](int column) {
        return cursor.taken != queued_ && queue_[cursor.taken % queue_.size()].time <= first_column + column;
    };
    while (due_by(0)) take_change(cursor);
    line.inks = cursor.inks;
    while (due_by(ScanLine::columns - 1)) {
        const QueuedChange& change = take_change(cursor);
        if (line.change_count == line.changes.size()) continue;
        line.changes[line.change_count++] = {static_cast<u16>(change.time - first_column), change.pen,
                                             change.colour};
    }
    line.phase = beam.x & (ScanLine::column_width - 1);
    line.blank_lead = blank_lead_;
}

void Renderer::paint_part(const ScanLine& line, int y, int right) {
    if (right <= left_) return;
    painter_.paint(line, &screen_->pixels[y * picture_width], left_, right);
    screen_->lines[y].phase = unknown_line;
}

void Renderer::end_line(const BeamMoment& beam) {
    add_inks(line_, ink_, beam);
    const bool seen = beam.y >= 0 && beam.y < picture_height;
    if (!seen || left_ != 0) {
        if (seen) paint_part(line_, beam.y, picture_width);
        line_ = {};
        left_ = 0;
        return;
    }
    // What cannot be seen should not make one line differ from another.
    if (line_.phase == 0) {
        line_.blank &= ~u64{1};
        line_.mode_low &= ~u64{1};
        line_.mode_high &= ~u64{1};
    }
    if (line_.displayed == 0) std::fill_n(line_.inks.begin(), line_.inks.size() - 1, 0);

    ScanLine& shown = screen_->lines[beam.y];
    if (move_line(line_, shown)) painter_.paint(shown, &screen_->pixels[beam.y * picture_width]);
}

void Renderer::show_line_so_far(const BeamMoment& beam) {
    if (beam.y < 0 || beam.y >= picture_height) return;
    ScanLine line = line_;
    InkCursor cursor = ink_;
    add_inks(line, cursor, beam);
    // What comes next may yet change the last character.
    paint_part(line, beam.y, std::min(beam.x - ScanLine::column_width, picture_width));
}

void Renderer::end_frame(int y) {
    for (y = std::max(y, 0); y < picture_height; ++y) {
        if (screen_->lines[y].phase == dark_line) continue;
        screen_->lines[y].phase = dark_line;
        std::fill_n(&screen_->pixels[y * picture_width], picture_width, colour_pixel(0));
    }
}

}  // namespace cpckit
