#include "kit/asm/pass.hpp"

#include <algorithm>
#include <utility>

#include "emu/base/text.hpp"

namespace cpckit::assembler {
namespace {

constexpr int depth_limit = 100;
constexpr i64 work_limit = 40'000'000;
constexpr std::size_t fault_limit = 20;
constexpr std::size_t any_number = SIZE_MAX;

bool is_between(Keyword keyword, Keyword first, Keyword last) {
    return keyword >= first && keyword <= last;
}

/// Whether `second` shows that the keyword before it is meant as a name, as in `end equ 5` or `text db 0`.
bool names_what_precedes(const Token& first, Tokens rest) {
    if (rest.empty()) return first.column == 1 && first.keyword() == Keyword::output;
    const Keyword second = rest[0].keyword();
    if (rest[0].is("=") || second == Keyword::equ || second == Keyword::assign) return true;
    if (first.keyword() == Keyword::macro) return false;
    if (second == Keyword::instruction) return first.column == 1 && first.keyword() != Keyword::instruction;
    const bool has_operand = rest.size() > 1 && rest[1].kind != Token::Kind::sign;
    return has_operand && is_between(second, Keyword::bytes, Keyword::marked_text);
}

}  // namespace

Pass::Pass(Workspace& workspace, int number)
    : workspace_(workspace),
      names_(workspace.names),
      number_(number),
      memory_(0x10000),
      writer_(0x10000, -1),
      laid_out_(0x10000) {}

void Pass::run(Statements program) {
    for (const auto& [name, value] : workspace_.options.defines) {
        define(names_[name], name, Name::Role::constant, {value, true});
    }
    run_block(program);
    if (structure_) {
        faults_.push_back(workspace_.sources.where(structure_source_) + ": this STRUCT has no ENDSTRUCT");
    }
}

Assembly Pass::finish() {
    if (faults_.empty() && !valueless_fault_.empty()) faults_.push_back(valueless_fault_);
    if (faults_.size() >= fault_limit) faults_.push_back(fmt::format("stopped after {} errors", fault_limit));
    if (!faults_.empty()) {
        std::string message;
        for (const std::string& line : faults_) message += (message.empty() ? "" : "\n") + line;
        throw Error(message);
    }
    Assembly assembly;
    collect_output(assembly);
    debug_.files = workspace_.sources.texts();
    debug_.symbols = symbols();
    debug_.index();
    if (workspace_.options.listing) assembly.listing = format_listing(listed_, debug_.files, memory_);
    assembly.debug = std::move(debug_);
    assembly.messages = std::move(messages_);
    return assembly;
}

void Pass::run_block(Statements block) {
    std::vector<Condition> conditions;
    for (std::size_t i = 0; i < block.size() && !ended_ && !leaving_macro_; ++i) {
        statement_ = &block[i];
        statement_address_ = address();
        statement_reported_ = false;
        spend(1 + statement_->tokens.size());
        const Parts parts = take_apart(block[i]);
        try {
            in_condition_ = is_between(parts.keyword, Keyword::if_true, Keyword::else_if) ||
                            parts.keyword == Keyword::assertion;
            if (!follow_condition(parts, conditions)) continue;
            if (parts.keyword != Keyword::none && parts.operation->name != nullptr)
                suspect(parts.operation->name->foreign);
            if (workspace_.options.listing) {
                spend(kept_work / 4);
                listed_.push_back({statement_->source, static_cast<int>(calls_.size())});
            }
            if (is_between(parts.keyword, Keyword::macro, Keyword::proc)) {
                const Statements rest = block.subspan(i + 1);
                const std::size_t length = block_length(rest);
                i += length + 1;
                spend(length);
                if (length == rest.size()) {
                    fault(*parts.operation, "this {} has no {}", to_upper(parts.operation->text),
                          parts.keyword == Keyword::macro ? "ENDM" : "end, such as ENDR");
                }
                run_definition(parts, rest.first(length));
            } else {
                execute(parts);
            }
        } catch (const Fault& problem) {
            report(problem);
        }
    }
    if (!conditions.empty() && !ended_ && !leaving_macro_) {
        statement_ = conditions.back().opening;
        statement_reported_ = false;
        report({statement_->tokens[0].column, "this IF has no ENDIF"});
    }
}

void Pass::run_nested(Statements block) {
    if (++depth_ > depth_limit) {
        throw Error(
            locate({statement_->tokens[0].column,
                    fmt::format("includes and macros are nested more than {} deep; does one use itself?",
                                depth_limit)}));
    }
    const Statement* const caller = statement_;
    run_block(block);
    statement_ = caller;
    statement_reported_ = false;
    --depth_;
}

const Macro* Pass::macro_named(const Token& token) const {
    const Macro* macro = token.name != nullptr ? token.name->macro : nullptr;
    return macro != nullptr && macro->defined_in == number_ ? macro : nullptr;
}

Pass::Parts Pass::take_apart(const Statement& statement) const {
    Tokens rest = statement.tokens;
    Parts parts;
    const Token& first = rest[0];
    const bool is_operation = first.keyword() != Keyword::none || macro_named(first) != nullptr;
    const bool has_label = statement.is_label ? first.column == 1 || macro_named(first) == nullptr
                                              : !is_operation || names_what_precedes(first, rest.subspan(1));
    if (first.name != nullptr && has_label) {
        parts.label = &first;
        rest = rest.subspan(1);
    }
    if (rest.empty()) return parts;
    parts.operation = &rest[0];
    parts.macro = macro_named(rest[0]);
    if (parts.macro == nullptr) parts.keyword = rest[0].is("=") ? Keyword::assign : rest[0].keyword();
    parts.operands = rest.subspan(1);
    return parts;
}

/// False if the statement is a condition's own, or is in a branch that is not taken.
bool Pass::follow_condition(const Parts& parts, std::vector<Condition>& conditions) {
    const bool active = conditions.empty() || conditions.back().active;
    if (!is_between(parts.keyword, Keyword::if_true, Keyword::end_if)) return active;
    if (active && parts.label != nullptr) define_label(parts);
    if (parts.keyword < Keyword::else_if) {
        conditions.push_back({statement_, false, !active});
    } else if (conditions.empty()) {
        fault(*parts.operation, "this {} has no IF", to_upper(parts.operation->text));
    } else if (parts.keyword == Keyword::end_if) {
        conditions.pop_back();
        return false;
    } else if (conditions.back().had_else) {
        fault(*parts.operation, "this IF already has an ELSE");
    }
    Condition& condition = conditions.back();
    condition.had_else = parts.keyword == Keyword::otherwise;
    condition.active = false;
    if (condition.done) return false;
    // While the value is unknown no branch is taken, or IFUSED would keep what a wrong one refers to.
    condition.done = true;
    const std::optional<bool> holds = condition_holds(parts);
    condition.active = holds.value_or(false);
    condition.done = holds.value_or(true);
    return false;
}

std::optional<bool> Pass::condition_holds(const Parts& parts) {
    if (parts.keyword == Keyword::otherwise) return operands_of(parts, 0, 0).empty();
    const Tokens operand = operands_of(parts, 1, 1)[0];
    switch (parts.keyword) {
    case Keyword::if_defined: return is_defined(name_in(operand));
    case Keyword::if_undefined: return !is_defined(name_in(operand));
    case Keyword::if_used: return is_used(resolve(name_in(operand)));
    case Keyword::if_unused: return !is_used(resolve(name_in(operand)));
    default: break;
    }
    const Value value = value_in(operand);
    if (!value.known) return std::nullopt;
    return (value.number != 0) == (parts.keyword != Keyword::if_false);
}

void Pass::execute(const Parts& parts) {
    if (is_between(parts.keyword, Keyword::equ, Keyword::let)) return assign(parts);
    if (parts.keyword == Keyword::structure) return begin_structure(parts);
    if (parts.label != nullptr) define_label(parts);
    if (parts.operation == nullptr) return;
    if (parts.macro != nullptr) return call_macro(parts);
    const Token& operation = *parts.operation;
    switch (parts.keyword) {
    case Keyword::instruction: return emit_instruction(parts);
    case Keyword::declare: return declare(parts);
    case Keyword::end_structure: return end_structure(parts);
    case Keyword::org: return set_origin(parts);
    case Keyword::phase:
    case Keyword::dephase: return set_phase(parts);
    case Keyword::bytes:
    case Keyword::marked_text: return emit_values(parts, 1);
    case Keyword::words: return emit_values(parts, 2);
    case Keyword::longs: return emit_values(parts, 4);
    case Keyword::align:
    case Keyword::space: return emit_space(parts);
    case Keyword::incbin: return emit_file(parts);
    case Keyword::include: return include(parts);
    case Keyword::limit: limit_ = number_in(operands_of(parts, 1, 1)[0], 0, 0xFFFF, "an address"); return;
    case Keyword::code:
    case Keyword::no_code:
        operands_of(parts, 0, 0);
        writing_ = parts.keyword == Keyword::code;
        return;
    case Keyword::end:
        ended_ = true;
        if (parts.operands.empty()) return;
        [[fallthrough]];
    case Keyword::run: debug_.entry = number_in(operands_of(parts, 1, 2)[0], 0, 0xFFFF, "an address"); return;
    case Keyword::exit_macro:
        if (calls_.empty()) fault(operation, "EXITM is outside any macro");
        leaving_macro_ = true;
        return;
    case Keyword::assertion: {
        const Operands operands = operands_of(parts, 1, any_number);
        const Value value = value_in(operands[0]);
        if (!value.known || value.number != 0) return;
        fault(operands[0][0], "assertion failed: {}",
              operands.size() > 1 ? message_from(std::span(operands).subspan(1)) : spell(operands[0]));
    }
    case Keyword::error:
        fault(
            operation, "{}",
            parts.operands.empty() ? "the source stops here" : message_from(split_operands(parts.operands)));
    case Keyword::print: messages_.push_back(message_from(split_operands(parts.operands))); return;
    case Keyword::output: return direct_output(parts);
    case Keyword::local:
    case Keyword::ignored: return;
    case Keyword::end_block: fault(operation, "this {} has nothing to end", to_upper(operation.text));
    case Keyword::unsupported:
        fault(operation, "the directive {} is not supported", to_upper(operation.text));
    default: unexpected(operation, "a label, an instruction or a directive");
    }
}

void Pass::include(const Parts& parts) {
    run_nested(workspace_.sources.statements(file_named(operands_of(parts, 1, 1)[0])));
}

Sources::File& Pass::file_named(Tokens operand) {
    const bool quoted = operand.size() == 1 && operand[0].kind == Token::Kind::string;
    const std::string name = quoted ? std::string(operand[0].text) : spell(operand);
    Sources::File* file = nullptr;
    try {
        file = workspace_.sources.find(name, statement_->source.file);
    } catch (const Error& error) {
        fault(operand[0], "{}", error.what());
    }
    if (file == nullptr)
        fault(operand[0], "cannot find '{}' beside this file or in the include folders", name);
    return *file;
}

std::string Pass::message_from(std::span<const Tokens> operands) {
    std::string message;
    for (Tokens operand : operands) {
        if (!message.empty() && message.back() != ' ') message += ' ';
        if (operand.size() == 1 && operand[0].kind == Token::Kind::string) {
            message += operand[0].text;
        } else if (operand.size() > 1 && (operand[0].is_word("hex") || operand[0].is_word("{hex}"))) {
            message += fmt::format("&{:04X}", value_in(operand.subspan(1)).number);
        } else {
            message += std::to_string(value_in(operand).number);
        }
    }
    spend(message.size() + kept_work);
    return message;
}

Pass::Operands Pass::operands_of(const Parts& parts, std::size_t least, std::size_t most) {
    Operands operands = split_operands(parts.operands);
    if (operands.size() < least) {
        fault(*parts.operation, "{} needs {} operand{}", to_upper(parts.operation->text), least,
              least == 1 ? "" : "s");
    }
    if (operands.size() > most) {
        fault(operands[most][0], "{} takes no {}", to_upper(parts.operation->text),
              most == 0 ? "operands" : fmt::format("more than {} operand{}", most, most == 1 ? "" : "s"));
    }
    return operands;
}

const Token& Pass::name_in(Tokens operand) {
    if (operand[0].name == nullptr) unexpected(operand[0], "a name");
    if (operand.size() > 1) unexpected(operand[1], "only a name");
    return operand[0];
}

/// Gives `least` while the value is unknown.
i64 Pass::number_in(Tokens operand, i64 least, i64 most, std::string_view what) {
    const Value value = value_in(operand);
    if (!value.known) return least;
    if (value.number < least || value.number > most) {
        fault(operand[0], "{} is from {} to {}, not {}", what, least, most, value.number);
    }
    return value.number;
}

bool Pass::wants_report() const {
    return !statement_reported_ && faults_.size() < fault_limit;
}

void Pass::report(const Fault& fault) {
    // Throwing a fault costs far more than assembling a statement.
    spend(100 + fault.message.size());
    if (!wants_report()) return;
    statement_reported_ = true;
    std::string message = locate(fault);
    if (std::ranges::find(faults_, message) == faults_.end()) faults_.push_back(std::move(message));
}

std::string Pass::locate(const Fault& fault) const {
    const Sources& sources = workspace_.sources;
    std::string message =
        fmt::format("{}:{}: {}", sources.where(statement_->source), fault.column, fault.message);
    for (std::size_t i = calls_.size(); i-- > 0;) {
        if (i != 0 && i + 3 < calls_.size()) continue;
        message += fmt::format("\n  in macro {}, called at {}", calls_[i].macro->text,
                               sources.where(calls_[i].source));
    }
    return message;
}

void Pass::spend(std::size_t work) {
    workspace_.work += static_cast<i64>(work);
    if (workspace_.work <= work_limit) return;
    throw Error(locate(
        {statement_->tokens[0].column,
         "the source expands without end, or far beyond what a CPC can hold; check its loops and macros"}));
}

}  // namespace cpckit::assembler
