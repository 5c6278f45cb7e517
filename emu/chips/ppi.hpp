// The 8255 programmable peripheral interface.
#pragma once

#include "emu/base/bytes.hpp"

namespace cpckit {

struct Ppi {
    u8 a = 0;
    u8 b = 0;
    u8 c = 0;
    u8 control = 0x9B;

    [[nodiscard]] u8 a_pins() const { return (control & 0x10) != 0 ? 0xFF : a; }
    [[nodiscard]] u8 c_pins() const {
        return c & ~(((control & 8) != 0 ? 0xF0 : 0) | ((control & 1) != 0 ? 0x0F : 0));
    }

    [[nodiscard]] u8 read(int port, u8 pins) const {
        if (port == 0) return (control & 0x10) != 0 ? pins : a;
        if (port == 1) return (control & 0x02) != 0 ? pins : b;
        return port == 2 ? c_pins() : 0xFF;
    }

    void write(int port, u8 value) {
        if (port == 0) {
            a = value;
        } else if (port == 1) {
            b = value;
        } else if (port == 2) {
            c = value;
        } else if ((value & 0x80) != 0) {
            *this = {.control = value};
        } else {
            const u8 bit = low_byte(1U << (value >> 1 & 7));
            c = (value & 1) != 0 ? c | bit : c & ~bit;
        }
    }

    bool operator==(const Ppi&) const = default;
};

}  // namespace cpckit
