// The 8255 programmable peripheral interface, in its three modes. On a CPC nothing outside drives port C, so
// the handshake inputs of modes 1 and 2 rest at fixed levels, and that is all of them that is modelled.
#pragma once

#include "emu/base/bytes.hpp"

namespace cpckit {

struct Ppi {
    enum Port { port_a, port_b, port_c, port_control };

    /// The output latches. In modes 1 and 2, `c` also holds the interrupt enables.
    u8 a = 0;
    u8 b = 0;
    u8 c = 0;
    /// A reset makes every port an input.
    u8 control = 0x9B;

    /// `pins` is what the outside puts on port A or B.
    [[nodiscard]] u8 read(int port, u8 pins) const;
    void write(int port, u8 value);

    /// The levels on the pins, with nothing else driving them.
    [[nodiscard]] u8 a_pins() const;
    [[nodiscard]] u8 c_pins() const;

    bool operator==(const Ppi&) const = default;
};

}  // namespace cpckit
