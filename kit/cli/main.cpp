#include "kit/cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace cpckit;
    Command program{"cpckit", "An Amstrad CPC 6128, and the tools to make games for it.", {}, {}};
    auto& commands = program.subcommands;
    commands.reserve(16);
    commands.push_back(cli::disc_command());
    commands.push_back(cli::basic_command());
    return run_command(program, {argv + 1, argv + argc});
}
