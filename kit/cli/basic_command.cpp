// cpckit basic: listings to and from the stored form.
#include <memory>

#include "emu/base/error.hpp"
#include "kit/basic/basic.hpp"
#include "kit/cli/commands.hpp"
#include "kit/host/files.hpp"

namespace cpckit::cli {
namespace {

struct BasicOptions {
    std::string input;
    std::string output = "-";
};

Command basic_tokenise_command() {
    auto options = std::make_shared<BasicOptions>();
    return {"tokenise",
            "Turn a listing into the program that BASIC would save.",
            {{"LISTING", "", "A text file of numbered lines.", &options->input, true},
             {"-o,--output", "FILE", "Where the program goes.", &options->output, true}},
            [options] {
                const std::string listing = read_text(options->input);
                write_file(options->output, naming(options->input, [&] { return basic::tokenise(listing); }));
                return exit_done;
            }};
}

Command basic_list_command() {
    auto options = std::make_shared<BasicOptions>();
    return {
        "list",
        "Turn a saved program into its listing.",
        {{"PROGRAM", "", "A tokenised program.", &options->input, true},
         {"-o,--output", "FILE", "Where the listing goes; by default, standard output.", &options->output}},
        [options] {
            const Bytes program = read_file(options->input);
            write_text(options->output, naming(options->input, [&] { return basic::list(program); }));
            return exit_done;
        }};
}

}  // namespace

Command basic_command() {
    return {"basic",
            "Tokenise and list BASIC programs.",
            {},
            {},
            {basic_tokenise_command(), basic_list_command()}};
}

}  // namespace cpckit::cli
