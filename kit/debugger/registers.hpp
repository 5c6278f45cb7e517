// The Z80's registers and flags by name.
#pragma once

#include <span>
#include <string_view>

#include "emu/chips/z80_state.hpp"

namespace cpckit::debugger {

struct Register {
    /// In lower case.
    std::string_view name;
    int bits;
    unsigned (*get)(const Z80State&);
    void (*set)(Z80State&, unsigned);
};

/// Pairs, then single registers, then flags and interrupt state.
std::span<const Register> all_registers();

/// Null if there is none. Case does not matter.
const Register* find_register(std::string_view name);

}  // namespace cpckit::debugger
