// The sound of an AY-3-8912 clocked at 1 MHz: three tones, noise and an envelope, mixed as the CPC's stereo
// socket mixes them. It jumps from one audible edge to the next.
#pragma once

#include "emu/chips/psg.hpp"
#include "emu/chips/step_buffer.hpp"

namespace cpckit {

class Synthesiser {
public:
    /// Carries on from another moment with these registers.
    void restart(Cycles now, const PsgRegisters& registers);
    void write(Cycles now, int index, u8 value);
    /// Makes the samples that precede `now`.
    void run_to(Cycles now);
    /// The samples made since the last call, left and right in turn.
    std::vector<i16> take();

private:
    /// Counts up, and fires on reaching its period: at once, if the period is cut below the count.
    struct Divider {
        Cycles next{};
        Cycles period{1};

        void set_period(Cycles now, Cycles new_period);
        /// How often it fires up to `now`.
        i64 catch_up(Cycles now);
    };
    static constexpr int noise = 3;
    static constexpr int envelope = 4;

    void play_to(Cycles now);
    void play_edges_to(Cycles end);
    void fire(int divider, i64 times);
    void apply_registers();
    void update_output(Cycles when);
    [[nodiscard]] int envelope_volume() const;
    [[nodiscard]] bool envelope_holding() const;

    PsgRegisters registers_{};
    /// The three tones, then noise and envelope.
    std::array<Divider, 5> dividers_{};
    /// A bit for each divider whose firing can be heard.
    unsigned audible_ = 0;
    /// A bit for each channel.
    unsigned tones_high_ = 0;
    unsigned ultrasonic_ = 0;
    u32 noise_shift_ = 1;
    /// 0 to 15 in the first ramp; then 16 to 47, over and over.
    int envelope_step_ = 16;
    int left_ = 0;
    int right_ = 0;
    Cycles now_{};
    Cycles flushed_{};
    StepBuffer steps_;
    std::vector<i16> samples_;
};

}  // namespace cpckit
