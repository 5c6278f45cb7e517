// The Zilog Z80 (NMOS): every opcode, the undocumented flags, WZ, Q and R, and the time of each machine
// cycle. Left out, because a CPC wires none of them: NMI, bus requests, and mode 0 opcodes other than RST 7.
//
// This file has the machine cycles and the run loop. The instructions are in z80_unprefixed.hpp and
// z80_prefixed.hpp.
#pragma once

#include <concepts>

#include "emu/base/time.hpp"
#include "emu/chips/z80_alu.hpp"

namespace cpckit {

/// A bus is a handle, passed by value.
/// Memory accesses carry the start of their machine cycle, `out` the moment when IORQ falls, and `in` the
/// moment when the data is latched.
template <typename Bus>
concept Z80Bus = requires(Bus bus, u16 address, u8 value, Cycles time) {
    /// WAIT lets a machine cycle go ahead only at multiples of this many T-states: 1, 2 or 4.
    { Bus::rhythm } -> std::convertible_to<int>;
    { bus.fetch(address, time) } -> std::same_as<u8>;
    { bus.read(address, time) } -> std::same_as<u8>;
    bus.write(address, value, time);
    { bus.in(address, time) } -> std::same_as<u8>;
    bus.out(address, value, time);
    /// Every jump, call and return that is taken, and every interrupt.
    bus.jumped(address, time);
    /// Asked after each instruction, with the address of the next.
    { bus.go_on(address, time) } -> std::same_as<bool>;
    /// IFF1 may have been set, so a waiting interrupt is a reason not to go on.
    bus.interrupts_enabled();
};

template <Z80Bus Bus>
class Z80 {
public:
    /// Runs one instruction, then more for as long as the bus says. Returns early at HALT.
    [[gnu::noinline]] CPCKIT_Z80_FLATTEN static Cycles run(Z80State& state, Cycles now, Bus bus) {
        Z80 cpu(state, now, bus);
        do {
            cpu.instruction();
        } while (cpu.bus_.go_on(static_cast<u16>(cpu.pc_), Cycles(cpu.time_)) && !cpu.halting_);
        return cpu.finish();
    }

    /// A halted Z80 runs NOPs: at least one, and as many as reach `until`.
    static Cycles idle(Z80State& state, Cycles now, Cycles until) {
        const i64 start = ready(now.count());
        const i64 nops = until.count() > start ? (until.count() - start + 3) / 4 : 1;
        state.r = refreshed(state.r, state.r + static_cast<unsigned>(nops));
        state.q = 0;
        return Cycles(start + 4 * nops);
    }

    static bool accepts_interrupt(const Z80State& state) { return state.iff1 && !state.interrupt_deferred; }

    /// When IORQ falls for an interrupt taken at `now`.
    static Cycles acknowledge_time(Cycles now) { return now + Cycles(2); }

    /// `vector` is the byte on the data bus.
    static Cycles interrupt(Z80State& state, Cycles now, Bus bus, u8 vector) {
        if (state.read_iff2) state.f &= ~z80_flag::pv;
        state.iff1 = state.iff2 = state.halted = false;
        Z80 cpu(state, acknowledge_time(now), bus);
        cpu.begin_opcode_cycle();
        cpu.q_ = 0;
        cpu.wait(1);
        cpu.push(cpu.pc_);
        cpu.jump(state.im == 2 ? cpu.read_word(make_word(vector, state.i)) : 0x38);
        cpu.commit_time();
        return cpu.finish();
    }

private:
    CPCKIT_Z80_INLINE Z80(Z80State& state, Cycles now, Bus bus)
        : state_(state),
          bus_(bus),
          time_(now.count()),
          pc_(state.pc),
          sp_(state.sp),
          a_(state.a),
          f_(state.f),
          bc_(state.bc),
          de_(state.de),
          hl_(state.hl),
          r_(state.r),
          q_(state.q) {}

    CPCKIT_Z80_INLINE Cycles finish() {
        state_.pc = static_cast<u16>(pc_);
        state_.sp = static_cast<u16>(sp_);
        state_.a = static_cast<u8>(a_);
        state_.f = static_cast<u8>(f_);
        state_.bc = static_cast<u16>(bc_);
        state_.de = static_cast<u16>(de_);
        state_.hl = static_cast<u16>(hl_);
        state_.r = refreshed(state_.r, r_);
        state_.q = static_cast<u8>(q_);
        state_.halted = halting_;
        state_.interrupt_deferred = deferred_at_ == time_;
        state_.read_iff2 = read_iff2_at_ == time_;
        return Cycles(time_);
    }

    /// Only the low seven bits of R count.
    static constexpr u8 refreshed(u8 r, unsigned counter) { return (r & 0x80) | (counter & 0x7F); }

    // Time. `time_` is on the bus's rhythm while an instruction runs, and `offset_` is a constant at each
    // point of it, so the compiler works out the wait states.

    template <typename Number>
    static constexpr Number ready(Number time) {
        return (time + (Bus::rhythm - 1)) & ~Number{Bus::rhythm - 1};
    }

    CPCKIT_Z80_INLINE void wait(int cycles) { offset_ += cycles; }

    CPCKIT_Z80_INLINE void commit_time() {
        time_ += offset_;
        offset_ = 0;
    }

    CPCKIT_Z80_INLINE Cycles memory_cycle() {
        const int start = ready(offset_);
        offset_ = start + 3;
        return Cycles(time_ + start);
    }

    CPCKIT_Z80_INLINE void begin_opcode_cycle() {
        time_ = ready(time_) + 4;
        offset_ = 0;
        ++r_;
    }

    // Machine cycles

    CPCKIT_Z80_INLINE unsigned fetch_at_pc(Cycles time) {
        const u8 value = bus_.fetch(static_cast<u16>(pc_), time);
        pc_ = (pc_ + 1) & 0xFFFF;
        return value;
    }

    CPCKIT_Z80_INLINE unsigned opcode() {
        begin_opcode_cycle();
        return fetch_at_pc(Cycles(time_ - 4));
    }

    CPCKIT_Z80_INLINE unsigned operand() { return fetch_at_pc(memory_cycle()); }

    CPCKIT_Z80_INLINE unsigned word_operand() {
        const unsigned low = operand();
        return low | operand() << 8;
    }

    CPCKIT_Z80_INLINE unsigned read(unsigned address) {
        return bus_.read(static_cast<u16>(address), memory_cycle());
    }

    CPCKIT_Z80_INLINE void write(unsigned address, unsigned value) {
        bus_.write(static_cast<u16>(address), static_cast<u8>(value), memory_cycle());
    }

    CPCKIT_Z80_INLINE unsigned read_word(unsigned address) {
        const unsigned low = read(address);
        return low | read(address + 1) << 8;
    }

    // An I/O cycle looks at WAIT one T-state later than a memory cycle does.
    CPCKIT_Z80_INLINE unsigned in(unsigned port) {
        wait(1);
        return bus_.in(static_cast<u16>(port), memory_cycle() + Cycles(2));
    }

    CPCKIT_Z80_INLINE void out(unsigned port, unsigned value) {
        wait(1);
        bus_.out(static_cast<u16>(port), static_cast<u8>(value), Cycles(time_ + offset_));
        memory_cycle();
    }

    CPCKIT_Z80_INLINE void push(unsigned value) {
        write(sp_ - 1, value >> 8);
        write(sp_ - 2, value);
        sp_ = (sp_ - 2) & 0xFFFF;
    }

    CPCKIT_Z80_INLINE unsigned pop() {
        const unsigned value = read_word(sp_);
        sp_ = (sp_ + 2) & 0xFFFF;
        return value;
    }

    // Registers

    CPCKIT_Z80_INLINE void latch(unsigned address) { state_.wz = static_cast<u16>(address); }

    CPCKIT_Z80_INLINE void jump(unsigned address) {
        load_pc(address & 0xFFFF);
        latch(address);
    }

    CPCKIT_Z80_INLINE void load_pc(unsigned address) {
        pc_ = address;
        bus_.jumped(static_cast<u16>(address), Cycles(time_));
    }

    /// F, for an instruction that computes it.
    CPCKIT_Z80_INLINE unsigned& flags() {
        sets_flags_ = true;
        return f_;
    }

    /// BC, DE, HL or SP. After a prefix, HL means the index register.
    template <int Number, bool Indexed = false>
    CPCKIT_Z80_INLINE unsigned& pair() {
        if constexpr (Number == 0) return bc_;
        if constexpr (Number == 1) return de_;
        if constexpr (Number == 2) return Indexed ? index_ : hl_;
        if constexpr (Number == 3) return sp_;
    }

    /// B, C, D, E, H, L, none, A.
    template <int Number, bool Indexed = false>
    CPCKIT_Z80_INLINE unsigned get() {
        if constexpr (Number == 7) return a_;
        return Number % 2 == 0 ? pair<Number / 2, Indexed>() >> 8 : pair<Number / 2, Indexed>() & 0xFF;
    }

    template <int Number, bool Indexed = false>
    CPCKIT_Z80_INLINE void set(unsigned value) {
        if constexpr (Number == 7) {
            a_ = value;
        } else {
            unsigned& both = pair<Number / 2, Indexed>();
            both = Number % 2 == 0 ? (both & 0xFF) | value << 8 : (both & 0xFF00) | value;
        }
    }

    CPCKIT_Z80_INLINE void begin_instruction() { sets_flags_ = false; }

    CPCKIT_Z80_INLINE void end_instruction() {
        q_ = sets_flags_ ? f_ : 0;
        commit_time();
    }

    // z80_unprefixed.hpp
    CPCKIT_Z80_INLINE void instruction();
    template <int Opcode, bool Indexed>
    CPCKIT_Z80_INLINE void execute();
    template <int Y, int Z, bool Indexed>
    CPCKIT_Z80_INLINE void first_quarter();
    template <int Y, int Z, bool Indexed>
    CPCKIT_Z80_INLINE void last_quarter();
    template <int Y>
    CPCKIT_Z80_INLINE void relative_jump();
    template <int Y, bool Indexed>
    CPCKIT_Z80_INLINE void indirect_load();
    template <int Y>
    CPCKIT_Z80_INLINE void accumulator_operation();
    template <int Y, bool Indexed>
    CPCKIT_Z80_INLINE void miscellaneous();
    template <int Number>
    CPCKIT_Z80_INLINE bool condition();
    template <bool Indexed>
    CPCKIT_Z80_INLINE unsigned memory_operand(int delay = 5);
    template <bool Load>
    CPCKIT_Z80_INLINE void move_word(unsigned& value);
    CPCKIT_Z80_INLINE void exchange(unsigned& value, u16& other);
    CPCKIT_Z80_INLINE void call(unsigned address);

    // z80_prefixed.hpp
    CPCKIT_Z80_INLINE bool indexed_instruction(u16& index, unsigned code);
    CPCKIT_Z80_INLINE void bit_instruction();
    CPCKIT_Z80_INLINE void indexed_bit_instruction();
    CPCKIT_Z80_INLINE unsigned bit_operation(unsigned code, unsigned value, unsigned leak);
    CPCKIT_Z80_INLINE unsigned bit_operation_in_memory(unsigned code, unsigned address);
    CPCKIT_Z80_INLINE void extended_instruction();
    template <int Y, int Z>
    CPCKIT_Z80_INLINE void extended();
    template <int Y>
    CPCKIT_Z80_INLINE void special_registers_and_digits();
    template <int Y, int Z>
    CPCKIT_Z80_INLINE void block();

    Z80State& state_;
    Bus bus_;
    i64 time_;
    int offset_ = 0;
    // The busiest registers, each within its Z80 width; the others stay in `state_`.
    unsigned pc_, sp_, a_, f_, bc_, de_, hl_;
    unsigned r_;
    unsigned q_;
    unsigned index_ = 0;
    bool sets_flags_ = false;
    bool halting_ = false;
    // The ends of the latest instructions of these kinds, so that no other has to clear a flag.
    i64 deferred_at_ = -1;
    i64 read_iff2_at_ = -1;
};

}  // namespace cpckit

// A switch with a case for each opcode, which is what compilers turn into the best dispatch.
#define CPCKIT_Z80_4(CASE, n) CASE(n) CASE((n) + 1) CASE((n) + 2) CASE((n) + 3)
#define CPCKIT_Z80_16(CASE, n) \
    CPCKIT_Z80_4(CASE, n) CPCKIT_Z80_4(CASE, (n) + 4) CPCKIT_Z80_4(CASE, (n) + 8) CPCKIT_Z80_4(CASE, (n) + 12)
#define CPCKIT_Z80_64(CASE, n) \
    CPCKIT_Z80_16(CASE, n)     \
    CPCKIT_Z80_16(CASE, (n) + 16) CPCKIT_Z80_16(CASE, (n) + 32) CPCKIT_Z80_16(CASE, (n) + 48)
#define CPCKIT_Z80_256(CASE) \
    CPCKIT_Z80_64(CASE, 0) CPCKIT_Z80_64(CASE, 64) CPCKIT_Z80_64(CASE, 128) CPCKIT_Z80_64(CASE, 192)

#include "emu/chips/z80_prefixed.hpp"
#include "emu/chips/z80_unprefixed.hpp"
