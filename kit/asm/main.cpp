#include "kit/asm/command.hpp"

int main(int argc, char** argv) {
    return cpckit::run_command(cpckit::assembler::assemble_command("cpckit-asm"), {argv + 1, argv + argc});
}
