#include "emu/chips/synthesiser.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace cpckit {
namespace {

/// The tone counters step at an eighth of the chip's clock; noise and envelope at half that rate.
constexpr Cycles psg_tick = Micros(8);

/// Tones of a shorter period lie above 22 kHz, and all that is heard of them is their average.
constexpr int shortest_audible_period = 3;

/// The converter's 16 levels, from the data sheet's curve of about 3 dB a step, which flattens at the top.
/// The loudest mix, with a step's overshoot, still fits 16 bits.
constexpr std::array<int, 16> psg_levels = {0,    150,  220,  320,  470,  690,  960,   1600,
                                            1900, 3080, 4380, 5590, 7390, 9530, 12080, 15000};

constexpr u8 use_envelope = 0x10;
constexpr u8 shape_hold = 1;
constexpr u8 shape_alternate = 2;
constexpr u8 shape_attack = 4;
constexpr u8 shape_continue = 8;

}  // namespace

void Synthesiser::Divider::set_period(Cycles now, Cycles new_period) {
    next = std::max(next - period + new_period, (now / psg_tick + 1) * psg_tick);
    period = new_period;
}

i64 Synthesiser::Divider::catch_up(Cycles now) {
    if (next > now) return 0;
    const i64 times = (now - next) / period + 1;
    next += times * period;
    return times;
}

void Synthesiser::restart(Cycles now, const PsgRegisters& registers) {
    run_to(now_);
    for (Divider& divider : dividers_) divider.next += now - now_;
    now_ = flushed_ = now;
    steps_.move_to(now);
    registers_ = registers;
    apply_registers();
}

void Synthesiser::write(Cycles now, int index, u8 value) {
    const bool restarts_envelope = index == psg_register::envelope_shape;
    if (registers_[index] == value && !restarts_envelope) return;
    play_to(now);
    registers_[index] = value;
    if (restarts_envelope) {
        envelope_step_ = 0;
        dividers_[envelope].next = now_ / psg_tick * psg_tick + dividers_[envelope].period;
    }
    apply_registers();
}

void Synthesiser::run_to(Cycles now) {
    play_to(now);
    steps_.flush(now_, samples_);
    flushed_ = now_;
}

std::vector<i16> Synthesiser::take() {
    return std::exchange(samples_, {});
}

void Synthesiser::play_to(Cycles now) {
    while (now - flushed_ > StepBuffer::capacity) {
        flushed_ += StepBuffer::capacity;
        play_edges_to(flushed_);
        steps_.flush(flushed_, samples_);
    }
    if (now > now_) play_edges_to(now);
}

void Synthesiser::play_edges_to(Cycles end) {
    while (audible_ != 0) {
        int first = 0;
        Cycles when = never;
        for (unsigned rest = audible_; rest != 0; rest &= rest - 1) {
            const int divider = std::countr_zero(rest);
            first = dividers_[divider].next < when ? divider : first;
            when = std::min(when, dividers_[divider].next);
        }
        if (when > end) break;
        dividers_[first].next += dividers_[first].period;
        fire(first, 1);
        update_output(when);
    }
    for (int divider = 0; divider < std::ssize(dividers_); ++divider) {
        if (const i64 times = dividers_[divider].catch_up(end); times != 0) fire(divider, times);
    }
    now_ = end;
}

void Synthesiser::fire(int divider, i64 times) {
    if (divider == noise) {
        // Unheard noise need not be followed exactly: one stretch of it is as good as another.
        noise_shift_ = noise_shift_ >> 1 | ((noise_shift_ ^ noise_shift_ >> 3) & 1) << 16;
    } else if (divider == envelope) {
        const i64 step = envelope_step_ + times;
        envelope_step_ = static_cast<int>(step < 16 ? step : 16 + (step - 16) % 32);
        if (envelope_holding()) audible_ &= ~(1U << envelope);
    } else {
        tones_high_ ^= static_cast<unsigned>(times & 1) << divider;
    }
}

void Synthesiser::apply_registers() {
    const auto set_period = [&](int divider, int ticks, int scale) {
        dividers_[divider].set_period(now_, std::max(ticks, 1) * scale * psg_tick);
    };
    set_period(noise, registers_[psg_register::noise_period], 2);
    set_period(envelope, word_at(registers_, psg_register::envelope_period), 2);
    audible_ = ultrasonic_ = 0;
    for (int channel = 0; channel < 3; ++channel) {
        const int period = word_at(registers_, psg_register::tone_period + 2 * channel);
        set_period(channel, period, 1);
        const u8 volume = registers_[psg_register::volume + channel];
        if (volume == 0) continue;
        const unsigned enabled = ~unsigned{registers_[psg_register::mixer]} >> channel;
        (period < shortest_audible_period ? ultrasonic_ : audible_) |= (enabled & 1) << channel;
        if ((enabled & 8) != 0) audible_ |= 1U << noise;
        if ((volume & use_envelope) != 0 && !envelope_holding()) audible_ |= 1U << envelope;
    }
    update_output(now_);
}

bool Synthesiser::envelope_holding() const {
    const u8 shape = registers_[psg_register::envelope_shape];
    return envelope_step_ >= 16 && (shape & (shape_continue | shape_hold)) != shape_continue;
}

int Synthesiser::envelope_volume() const {
    const u8 shape = registers_[psg_register::envelope_shape];
    const bool attack = (shape & shape_attack) != 0;
    const bool alternate = (shape & shape_alternate) != 0;
    if (envelope_holding()) return (shape & shape_continue) != 0 && attack != alternate ? 15 : 0;
    const bool rising = attack != (alternate && (envelope_step_ & 16) != 0);
    return rising ? envelope_step_ & 15 : 15 - (envelope_step_ & 15);
}

void Synthesiser::update_output(Cycles when) {
    const unsigned mixer = registers_[psg_register::mixer];
    const unsigned open = (tones_high_ | ultrasonic_ | mixer) & ((noise_shift_ & 1) * 7 | mixer >> 3);
    const auto level = [&](int channel) {
        const u8 volume = registers_[psg_register::volume + channel];
        const int full = psg_levels[(volume & use_envelope) != 0 ? envelope_volume() : volume];
        return (full >> (ultrasonic_ >> channel & 1)) * static_cast<int>(open >> channel & 1);
    };
    // Channels A and C each reach one side through 10K, and B reaches both through 22K.
    const int middle = level(1) * 10 / 22;
    const int left = level(0) + middle;
    const int right = level(2) + middle;
    if (left == left_ && right == right_) return;
    steps_.add_step(when, static_cast<i16>(left - left_), static_cast<i16>(right - right_));
    left_ = left;
    right_ = right;
}

}  // namespace cpckit
