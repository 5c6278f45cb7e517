// Everything that a Z80 remembers between two instructions.
#pragma once

#include "emu/base/bytes.hpp"

namespace cpckit {

namespace z80_flag {
inline constexpr u8 c = 0x01;
inline constexpr u8 n = 0x02;
inline constexpr u8 pv = 0x04;
inline constexpr u8 x = 0x08;
inline constexpr u8 h = 0x10;
inline constexpr u8 y = 0x20;
inline constexpr u8 z = 0x40;
inline constexpr u8 s = 0x80;
}  // namespace z80_flag

struct Z80State {
    u8 f = 0xFF;
    u8 a = 0xFF;
    u16 bc = 0;
    u16 de = 0;
    u16 hl = 0;
    u16 ix = 0;
    u16 iy = 0;
    u16 sp = 0xFFFF;
    u16 pc = 0;
    u16 af_alt = 0;
    u16 bc_alt = 0;
    u16 de_alt = 0;
    u16 hl_alt = 0;
    /// The internal address latch (MEMPTR), which shows in the flags of BIT n,(HL).
    u16 wz = 0;
    u8 i = 0;
    u8 r = 0;
    u8 im = 0;
    bool iff1 = false;
    bool iff2 = false;
    /// PC is already past the HALT.
    bool halted = false;
    /// The flags, if the last instruction set them; otherwise 0. SCF and CCF show it.
    u8 q = 0;
    /// The last instruction was EI or a lone prefix, so no interrupt is taken yet.
    bool interrupt_deferred = false;
    /// The last instruction was LD A,I or LD A,R, whose P/V flag an interrupt clears.
    bool read_iff2 = false;
    u8 unused = 0;

    [[nodiscard]] u16 af() const { return make_word(f, a); }
    void set_af(u16 value) {
        f = low_byte(value);
        a = high_byte(value);
    }
    bool operator==(const Z80State&) const = default;
};

}  // namespace cpckit
