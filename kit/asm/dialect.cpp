#include "kit/asm/dialect.hpp"

#include "emu/base/error.hpp"
#include "emu/base/text.hpp"

namespace cpckit::assembler {

Dialect dialect_named(std::string_view name) {
    const std::string lower = to_lower(name);
    if (lower == "cpckit") return Dialect::cpckit;
    if (lower == "maxam" || lower == "winape") return Dialect::maxam;
    if (lower == "pasmo") return Dialect::pasmo;
    if (lower == "rasm") return Dialect::rasm;
    fail("there is no dialect '{}'; choose cpckit, maxam, winape, pasmo or rasm", name);
}

}  // namespace cpckit::assembler
