// Assemblers agree on most things, and cpckit reads all their directives at once. A dialect settles the
// cases in which they give the same text different meanings.
#pragma once

#include "emu/base/bytes.hpp"

namespace cpckit::assembler {

enum class Dialect : u8 { cpckit, maxam, pasmo, rasm };

constexpr unsigned dialect_bit(Dialect dialect) {
    return 1U << static_cast<int>(dialect);
}

std::string_view dialect_name(Dialect dialect);

/// "winape" is Maxam's. Fails if there is none of that name.
Dialect dialect_named(std::string_view name);

}  // namespace cpckit::assembler
