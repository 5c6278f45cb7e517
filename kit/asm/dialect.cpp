#include "kit/asm/dialect.hpp"

#include <array>

#include "emu/base/error.hpp"
#include "emu/base/text.hpp"

namespace cpckit::assembler {

std::string_view dialect_name(Dialect dialect) {
    constexpr std::array names{"cpckit", "maxam", "pasmo", "rasm"};
    return names[static_cast<int>(dialect)];
}

Dialect dialect_named(std::string_view name) {
    if (equal_ignoring_case(name, "winape")) return Dialect::maxam;
    for (const Dialect dialect : {Dialect::cpckit, Dialect::maxam, Dialect::pasmo, Dialect::rasm}) {
        if (equal_ignoring_case(name, dialect_name(dialect))) return dialect;
    }
    fail("there is no dialect '{}'; choose cpckit, maxam, winape, pasmo or rasm", name);
}

}  // namespace cpckit::assembler
