#include "kit/command/command.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>

#include "emu/base/error.hpp"

namespace cpckit {
namespace {

template <typename Number>
CLI::Option* add_target(CLI::App& app, const Option& option, Number* target) {
    const auto store = [target, &option](const std::string& text) {
        const auto number = parse_number(text);
        if (!number) fail("{}: '{}' is not a whole number", option.names, text);
        *target = *number;
    };
    return app.add_option_function<std::string>(option.names, store, option.help);
}

CLI::Option* add_target(CLI::App& app, const Option& option, bool* target) {
    return app.add_flag(option.names, *target, option.help);
}

CLI::Option* add_target(CLI::App& app, const Option& option, std::string* target) {
    return app.add_option(option.names, *target, option.help);
}

CLI::Option* add_target(CLI::App& app, const Option& option, std::vector<std::string>* target) {
    // CLI11's own vectors would split a value such as "[a,b]".
    const auto store = [target](const CLI::results_t& values) {
        *target = values;
        return true;
    };
    CLI::Option* added = app.add_option(option.names, store, option.help);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return option.names.starts_with('-') ? added : added->expected(1, -1)->allow_extra_args();
}

void describe(CLI::App& app, const Command& command, const Command*& chosen) {
    for (const Option& option : command.options) {
        std::visit([&](auto* target) { return add_target(app, option, target); }, option.target)
            ->type_name(option.value_name)
            ->required(option.required);
    }
    for (const Command& subcommand : command.subcommands) {
        describe(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand, chosen);
    }
    app.require_subcommand(command.run ? 0 : 1, 1);
    // The innermost command is called back first.
    app.callback([&command, &chosen] {
        if (chosen == nullptr) chosen = &command;
    });
}

}  // namespace

int run_command(const Command& program, std::vector<std::string> arguments) {
    CLI::App app(program.summary, program.name);
    app.set_version_flag("--version", program.name + " " CPCKIT_VERSION);
    const Command* chosen = nullptr;
    describe(app, program, chosen);
    try {
        std::ranges::reverse(arguments);
        app.parse(arguments);
        return chosen->run();
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exit_done : exit_bad_input;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return exit_bad_input;
    }
}

std::optional<int> parse_number(std::string_view text) {
    int base = 10;
    for (const std::string_view prefix : {"&", "#", "$", "0x", "0X"}) {
        if (base == 10 && text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            base = 16;
        }
    }
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace cpckit
