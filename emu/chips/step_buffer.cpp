#include "emu/chips/step_buffer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cpckit {
namespace {

constexpr int step_taps = 16;
constexpr int step_phases = 128;
constexpr int step_unit_bits = 14;
/// The sum leaks, as the output's coupling capacitor does: a high-pass filter at 14 Hz.
constexpr int leak_bits = 9;

using StepKernel = std::array<i16, 2 * step_taps>;

/// In 1/step_phases of a sample.
i64 step_position(Cycles time) {
    using Ratio = std::ratio<i64{sample_rate} * step_phases, Cycles::period::den>;
    return time.count() * Ratio::num / Ratio::den;
}

/// Each tap stands twice, for left and right, so that adding a step is one vectorised loop.
std::array<StepKernel, step_phases> make_step_kernels() {
    constexpr double pi = std::numbers::pi;
    constexpr double cutoff = 0.78;
    std::array<StepKernel, step_phases> kernels{};
    for (int phase = 0; phase < step_phases; ++phase) {
        std::array<double, step_taps> taps{};
        double total = 0;
        for (int i = 0; i < step_taps; ++i) {
            const double x = i + 1 - step_taps / 2.0 - (phase + 0.5) / step_phases;
            const double turn = 2 * pi * x / step_taps;
            const double blackman = 0.42 + 0.5 * std::cos(turn) + 0.08 * std::cos(2 * turn);
            taps[i] = std::sin(pi * cutoff * x) / x * blackman;
            total += taps[i];
        }
        // Rounding the running sum makes every step exactly one unit high.
        double sum = 0;
        long given = 0;
        for (int i = 0; i < step_taps; ++i) {
            sum += taps[i] / total * (1 << step_unit_bits);
            kernels[phase][2 * i] = kernels[phase][2 * i + 1] = static_cast<i16>(std::lround(sum) - given);
            given = std::lround(sum);
        }
    }
    return kernels;
}

}  // namespace

StepBuffer::StepBuffer() : differences_(2 * (step_position(capacity) / step_phases + 2 + step_taps)) {}

void StepBuffer::move_to(Cycles now) {
    first_sample_ = step_position(now) / step_phases;
}

void StepBuffer::add_step(Cycles when, i16 left, i16 right) {
    static const auto kernels = make_step_kernels();
    const auto position = static_cast<u64>(step_position(when));
    const std::size_t first = 2 * (position / step_phases - first_sample_);
    const StepKernel& kernel = kernels[position % step_phases];
    const std::array<i16, 8> heights = {left, right, left, right, left, right, left, right};
    std::int32_t* out = &differences_[first];
    for (std::size_t block = 0; block < kernel.size(); block += heights.size()) {
        for (std::size_t i = 0; i < heights.size(); ++i) out[block + i] += kernel[block + i] * heights[i];
    }
    used_ = std::max(used_, first + kernel.size());
}

void StepBuffer::flush(Cycles now, std::vector<i16>& samples) {
    const std::size_t count = 2 * (step_position(now) / step_phases - first_sample_);
    move_to(now);
    samples.resize(samples.size() + count);
    if (used_ == 0 && left_ >> leak_bits == 0 && right_ >> leak_bits == 0) return;

    i16* out = samples.data() + samples.size() - count;
    std::int32_t left = left_;
    std::int32_t right = right_;
    for (std::size_t i = 0; i < count; i += 2) {
        left = left + differences_[i] - (left >> leak_bits);
        right = right + differences_[i + 1] - (right >> leak_bits);
        out[i] = static_cast<i16>(left >> step_unit_bits);
        out[i + 1] = static_cast<i16>(right >> step_unit_bits);
    }
    left_ = left;
    right_ = right;

    const std::size_t kept = used_ > count ? used_ - count : 0;
    std::int32_t* const start = differences_.data();
    if (count != 0) std::copy(start + count, start + count + kept, start);
    std::fill(start + kept, start + used_, 0);
    used_ = kept;
}

}  // namespace cpckit
