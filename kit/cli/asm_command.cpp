#include "kit/asm/command.hpp"
#include "kit/cli/commands.hpp"

namespace cpckit::cli {

Command asm_command() {
    return assembler::assemble_command("asm");
}

}  // namespace cpckit::cli
