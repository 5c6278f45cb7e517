// Tells whether an assembled program is in memory.
#pragma once

#include <vector>

#include "emu/base/bytes.hpp"

namespace cpckit {
class Machine;
namespace assembler {
struct DebugInfo;
}
}  // namespace cpckit

namespace cpckit::inspection {

/// A sample of the program's opcodes. Data and operands are left out, since a running program changes them.
class Fingerprint {
public:
    Fingerprint() = default;
    explicit Fingerprint(const assembler::DebugInfo& info);

    [[nodiscard]] bool matches(const Machine& machine) const;

private:
    struct Sample {
        u16 address;
        u8 opcode;
    };
    std::vector<Sample> samples_;
};

}  // namespace cpckit::inspection
