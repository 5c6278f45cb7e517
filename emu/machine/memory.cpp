#include "emu/machine/memory.hpp"

namespace cpckit {
namespace {

constexpr u8 disc_rom_number = 7;

constexpr u8 ram_configurations[8][4] = {{0, 1, 2, 3}, {0, 1, 2, 7}, {4, 5, 6, 7}, {0, 3, 2, 7},
                                         {0, 4, 2, 3}, {0, 5, 2, 3}, {0, 6, 2, 3}, {0, 7, 2, 3}};

}  // namespace

void Memory::remap() {
    for (std::size_t page = 0; page < 4; ++page) {
        const u8 number = ram_configurations[state_.ram_configuration & 7][page];
        ram_banks_[page] = static_cast<Bank>(number);
        readable_[page] = writable_[page] = state_.ram.data() + number * bank_size;
    }
    shows_rom_ = {state_.lower_rom_enabled, false, false, state_.upper_rom_enabled};
    if (state_.lower_rom_enabled) readable_[0] = roms_.os.data();
    if (state_.upper_rom_enabled)
        readable_[3] = (state_.upper_rom == disc_rom_number ? roms_.dos : roms_.basic).data();
}

Location Memory::locate(u16 address) const {
    Location location = locate_ram(address);
    if (address < 0x4000 && state_.lower_rom_enabled) location.bank = Bank::os;
    if (address >= 0xC000 && state_.upper_rom_enabled) {
        location.bank = state_.upper_rom == disc_rom_number ? Bank::dos : Bank::basic;
    }
    return location;
}

ByteView Memory::bank(Bank which) const {
    switch (which) {
    case Bank::os: return roms_.os;
    case Bank::basic: return roms_.basic;
    case Bank::dos: return roms_.dos;
    default: return ByteView(state_.ram).subspan(static_cast<std::size_t>(which) * bank_size, bank_size);
    }
}

}  // namespace cpckit
