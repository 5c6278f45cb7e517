// 128K of RAM and three ROMs, and which of them the Z80 sees.
#pragma once

#include <array>

#include "emu/machine/location.hpp"
#include "emu/machine/rom_set.hpp"

namespace cpckit {

inline constexpr std::size_t ram_size = 8 * bank_size;

struct MemoryState {
    std::array<u8, ram_size> ram{};
    /// The PAL's register: 0 to 7.
    u8 ram_configuration = 0;
    bool lower_rom_enabled = true;
    bool upper_rom_enabled = true;
    /// 7 is the disc ROM; every other number gives BASIC.
    u8 upper_rom = 0;

    bool operator==(const MemoryState&) const = default;
};

/// Page tables over a MemoryState.
class Memory {
public:
    Memory(MemoryState& state, const RomSet& roms) : state_(state), roms_(roms) { remap(); }

    /// After any of the state's registers has changed.
    void remap();

    [[nodiscard]] u8 read(u16 address) const { return readable_[address >> 14][address & 0x3FFF]; }
    /// Writes always reach RAM, even under a ROM.
    [[nodiscard]] u8& ram_at(u16 address) const { return writable_[address >> 14][address & 0x3FFF]; }

    [[nodiscard]] Location locate_ram(u16 address) const {
        return {ram_banks_[address >> 14], static_cast<u16>(address & 0x3FFF)};
    }
    [[nodiscard]] bool shows_rom(u16 address) const { return shows_rom_[address >> 14]; }
    /// What a read would reach.
    [[nodiscard]] Location locate(u16 address) const;
    [[nodiscard]] ByteView bank(Bank which) const;
    [[nodiscard]] const RomSet& roms() const { return roms_; }
    void set_roms(const RomSet& roms) { roms_ = roms; }

private:
    std::array<const u8*, 4> readable_{};
    std::array<u8*, 4> writable_{};
    std::array<Bank, 4> ram_banks_{};
    std::array<bool, 4> shows_rom_{};
    MemoryState& state_;
    RomSet roms_;
};

}  // namespace cpckit
