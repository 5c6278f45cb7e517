#include "emu/machine/keyboard.hpp"

namespace cpckit {

void Keyboard::set_key(int key, bool down) {
    if (key < 0 || key >= line_count * 8) return;
    const u8 bit = low_byte(1U << key % 8);
    held[key / 8] = down ? held[key / 8] | bit : held[key / 8] & ~bit;
}

u8 Keyboard::scan(int line) const {
    if (line >= line_count) return 0xFF;
    u8 low = held[line];
    for (u8 before = 0; low != before;) {
        before = low;
        for (const u8 other : held) {
            if ((other & low) != 0) low |= other;
        }
    }
    return static_cast<u8>(~low);
}

}  // namespace cpckit
