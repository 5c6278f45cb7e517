// One instruction's text to its bytes, by way of the opcode table.
#pragma once

#include <array>

#include "kit/asm/expression.hpp"
#include "kit/asm/opcodes.hpp"

namespace cpckit::assembler {

struct Encoding {
    const Opcode* opcode = nullptr;
    std::array<u8, 4> bytes{};
    std::size_t size = 0;
    /// A value out of range. It leaves the size right, so that later labels do not move.
    std::optional<Fault> fault;
};

Encoding encode(const Token& mnemonic, std::span<const Tokens> operands, Environment& environment);

/// The fault, if any, in storing a signed or unsigned value in `size` bytes.
std::optional<Fault> check_fits(const Token& at, i64 value, int size, Dialect dialect);

}  // namespace cpckit::assembler
