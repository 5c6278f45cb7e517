// A profile in the program's own terms.
#pragma once

#include <string>

#include "emu/debug/profiler.hpp"
#include "kit/asm/debug_info.hpp"

namespace cpckit::debugger {

struct LineCoverage {
    assembler::SourceLine source;
    /// Of its busiest instruction.
    u64 count = 0;
    Cycles time{};
};

/// Each line that made code, in the order of files and lines.
std::vector<LineCoverage> line_coverage(const Profiler& profiler, const assembler::DebugInfo& debug);

/// `debug` may be null.
std::string routine_name(const Profiler& profiler, std::size_t index, const assembler::DebugInfo* debug);
std::string profile_json(const Profiler& profiler, const assembler::DebugInfo* debug);

}  // namespace cpckit::debugger
