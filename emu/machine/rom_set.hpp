// The three ROMs of a 6128.
#pragma once

#include <array>

#include "emu/base/bytes.hpp"

namespace cpckit {

inline constexpr std::size_t bank_size = 0x4000;
using Rom = std::array<u8, bank_size>;

struct RomSet {
    Rom os{};
    Rom basic{};
    Rom dos{};
};

}  // namespace cpckit
