#include "kit/cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace cpckit;
    Command program{"cpckit", "An Amstrad CPC 6128, and the tools to make games for it.", {}, {}};
    auto& commands = program.subcommands;
    commands.reserve(16);
    return run_command(program, {argv + 1, argv + argc});
}
