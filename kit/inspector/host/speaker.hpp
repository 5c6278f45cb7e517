// The host's sound device. Without one, everything here does nothing.
#pragma once

#include <vector>

#include "emu/base/bytes.hpp"

namespace cpckit::inspector {

class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    /// Left and right in turn, at 44.1 kHz. `volume` is from 0 to 1.
    void play(std::vector<i16> samples, float volume);
    /// Lets the device sleep until the next `play`.
    void rest();
    /// The device's clock is not the host's. Multiplying each frame's time by this, within 1% of 1, keeps the
    /// queue level with no resampling.
    [[nodiscard]] double pace() const { return pace_; }

private:
    u32 device_ = 0;
    bool playing_ = false;
    double pace_ = 1;
};

}  // namespace cpckit::inspector
