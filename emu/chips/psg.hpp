// The AY-3-8912 as the Z80 sees it: sixteen registers behind an address latch. Nothing that can be read
// depends on its counters, so those belong to the synthesiser (synthesiser.hpp).
#pragma once

#include <array>

#include "emu/base/bytes.hpp"

namespace cpckit {

namespace psg_register {
inline constexpr int tone_period = 0;
inline constexpr int noise_period = 6;
inline constexpr int mixer = 7;
inline constexpr int volume = 8;
inline constexpr int envelope_period = 11;
inline constexpr int envelope_shape = 13;
inline constexpr int port_a = 14;
inline constexpr int port_b = 15;
}  // namespace psg_register

using PsgRegisters = std::array<u8, 16>;

struct Psg {
    PsgRegisters registers{};
    /// The whole latched byte: the chip answers only while its top four bits are clear.
    u8 address = 0;

    [[nodiscard]] bool selected() const { return address < registers.size(); }

    void write(u8 value) {
        constexpr PsgRegisters widths = {0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF,
                                         0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF};
        if (selected()) registers[address] = value & widths[address];
    }

    /// `port_a_pins` has a clear bit wherever something outside pulls the port low. Port B has no pins.
    [[nodiscard]] u8 read(u8 port_a_pins) const {
        if (!selected()) return 0xFF;
        if (address < psg_register::port_a) return registers[address];
        const bool is_a = address == psg_register::port_a;
        const bool output = (registers[psg_register::mixer] & (is_a ? 0x40 : 0x80)) != 0;
        return (output ? registers[address] : 0xFF) & (is_a ? port_a_pins : 0xFF);
    }

    bool operator==(const Psg&) const = default;
};

}  // namespace cpckit
