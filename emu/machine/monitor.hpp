// The monitor's two oscillators. Each runs by itself and is only pulled by sync, so a picture bends when
// HSYNC moves and rolls when VSYNC is missing. Left out: the half line that interlace shifts a frame by.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "emu/base/picture.hpp"

namespace cpckit {

/// Horizontal positions are in the picture's pixels, of which there are 16 to a microsecond.
struct Monitor {
    static constexpr int character = 16;
    static constexpr int line_length = 64 * character;
    /// Where a new line is counted: well off the picture on both sides.
    static constexpr int line_end = 60 * character;
    /// Where the middle of the horizontal pulse settles. This centres the firmware's screen.
    static constexpr int sync_centre = 54 * character;
    static constexpr int strongest_pull = 40;

    /// Lines from the flyback to the top of the picture.
    static constexpr int top_line = 34;
    /// The vertical hold: 61 Hz still locks, and without sync it runs at 45 Hz.
    static constexpr int fewest_lines = 256, most_lines = 344;
    /// The shortest vertical pulse that is noticed, in microseconds (CRTC Compendium 16.2.4).
    static constexpr int vertical_threshold = 12;

    int x = 0;
    /// Lines since the flyback.
    int y = 0;
    /// By how much the pulses so far will hold back the next line.
    int pull = 0;
    /// For how long the vertical pulse has lasted, up to the threshold.
    int vertical_pulse = 0;
    i64 frames = 0;

    bool operator==(const Monitor&) const = default;

    /// The phase detector sees a pulse's middle, so one that is 1 µs shorter moves the picture by 8 pixels.
    void horizontal_pulse(int start, int width) {
        if (width < character / 2) return;
        const int error =
            ((start + width / 2 - sync_centre + line_length / 2) & (line_length - 1)) - line_length / 2;
        // It pulls by a quarter of a small error, and ever less towards the middle of the picture.
        const int size = std::abs(error);
        const int strength = std::min((size + 3) / 4, (line_length / 2 - size) / 8 + 4);
        pull = std::clamp(pull + (error < 0 ? -strength : strength), -strongest_pull, strongest_pull);
    }

    /// How far it may be advanced at once.
    [[nodiscard]] int steady_characters(bool in_vertical_pulse) const {
        const int count = (line_end - x + character - 1) / character;
        if (!in_vertical_pulse || vertical_pulse >= vertical_threshold) return count;
        return std::min(count, vertical_threshold - vertical_pulse);
    }

    /// True if the beam flew back.
    bool advance(int characters, bool in_vertical_pulse) {
        x += characters * character;
        if (x >= line_end) {
            x -= line_length + pull;
            pull = 0;
            ++y;
        }
        bool triggered = false;
        if (!in_vertical_pulse) {
            vertical_pulse = 0;
        } else if (vertical_pulse < vertical_threshold) {
            vertical_pulse += characters;
            triggered = vertical_pulse >= vertical_threshold && y >= fewest_lines;
        }
        if (!triggered && y < most_lines) return false;
        y = 0;
        ++frames;
        return true;
    }

    /// Characters that surely pass before `y` is `line`.
    [[nodiscard]] int to_line(int line) const {
        if (y >= line) return 0;
        return (line_end - x + (line - y - 1) * (line_length - strongest_pull)) / character;
    }
};

}  // namespace cpckit
