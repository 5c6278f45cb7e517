// Turns a stereo signal made of steps into band-limited samples. Each step adds a windowed sinc to a buffer
// of differences, whose running sum is the sound; so the cost follows the steps and not the chip's clock.
#pragma once

#include <vector>

#include "emu/base/bytes.hpp"
#include "emu/base/time.hpp"

namespace cpckit {

inline constexpr int sample_rate = 44'100;

class StepBuffer {
public:
    /// Steps may lie at most this long after the last `flush` or `move_to`.
    static constexpr Cycles capacity = std::chrono::milliseconds(25);

    StepBuffer();

    /// Carries on from another moment, as if no time had passed.
    void move_to(Cycles now);
    void add_step(Cycles when, i16 left, i16 right);
    /// Appends the samples that precede `now`, left and right in turn.
    void flush(Cycles now, std::vector<i16>& samples);

private:
    std::vector<std::int32_t> differences_;
    /// How many of them may be other than zero.
    std::size_t used_ = 0;
    i64 first_sample_ = 0;
    std::int32_t left_ = 0;
    std::int32_t right_ = 0;
};

}  // namespace cpckit
