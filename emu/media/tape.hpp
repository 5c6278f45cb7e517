// A cassette as the CPC's tape input meets it: a level that is low or high for given times.
#pragma once

#include <chrono>
#include <vector>

#include "emu/base/bytes.hpp"

namespace cpckit {

/// The unit of the CDT format, which it has from the ZX Spectrum's clock.
using TapeTicks = std::chrono::duration<i64, std::ratio<1, 3'500'000>>;

class Tape {
public:
    /// Over two hours at the firmware's fastest speed.
    static constexpr std::size_t pulse_limit = std::size_t{1} << 25;

    /// Throws an Error past the limit.
    void append(bool level, TapeTicks length);

    /// Low and high in turn, starting low. A long level is several pulses with empty ones between them.
    [[nodiscard]] const std::vector<u16>& pulses() const { return pulses_; }
    [[nodiscard]] TapeTicks length() const { return length_; }

    bool operator==(const Tape&) const = default;

private:
    void push(u16 pulse);

    std::vector<u16> pulses_;
    TapeTicks length_{};
};

}  // namespace cpckit
