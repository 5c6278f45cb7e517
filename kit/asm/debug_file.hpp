// Debug information as a file: NAME.dbg.json, beside NAME.dsk or whatever else holds the program.
#pragma once

#include "kit/asm/debug_info.hpp"
#include "kit/host/files.hpp"

namespace cpckit::assembler {

std::string write_debug_info(const DebugInfo& info);
DebugInfo read_debug_info(std::string_view json);

/// game.dsk gives game.dbg.json.
Path debug_info_path(const Path& program);

/// "name equ &1234" for each symbol, which any assembler can include.
std::string write_symbols(const DebugInfo& info);

}  // namespace cpckit::assembler
