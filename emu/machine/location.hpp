// Where a byte really is, whatever the banking.
#pragma once

#include <compare>

#include "emu/base/bytes.hpp"

namespace cpckit {

/// The eight 16K banks of RAM, the base 64K first, then the three ROMs.
enum class Bank : u8 { ram0, ram1, ram2, ram3, ram4, ram5, ram6, ram7, os, basic, dos };

inline constexpr int bank_count = 11;

constexpr bool is_ram(Bank bank) {
    return bank < Bank::os;
}

struct Location {
    Bank bank = Bank::ram0;
    u16 offset = 0;

    /// In RAM, the offset into all 128K.
    [[nodiscard]] constexpr u32 linear() const { return static_cast<u32>(bank) << 14 | offset; }
    static constexpr Location from_linear(u32 linear) {
        return {static_cast<Bank>(linear >> 14), static_cast<u16>(linear & 0x3FFF)};
    }
    auto operator<=>(const Location&) const = default;
};

/// Adds each address at which some banking could show a location.
inline void append_aliases(std::vector<u16>& addresses, Location where) {
    for (unsigned page = 0; page < 4; ++page)
        addresses.push_back(static_cast<u16>(page << 14 | where.offset));
}

}  // namespace cpckit
