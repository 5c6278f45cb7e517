// Macros and repetition. An expansion is a copy of the body with tokens replaced.
#include <algorithm>

#include "emu/base/text.hpp"
#include "kit/asm/pass.hpp"

namespace cpckit::assembler {
namespace {

constexpr i64 repeat_limit = 0x10000;
constexpr std::size_t pasted_name_limit = 255;

std::size_t position_in(const std::vector<const Name*>& names, const Name* name) {
    return std::ranges::find(names, name) - names.begin();
}

}  // namespace

/// The number of statements before the one that ends the block; all of them if none does.
std::size_t Pass::block_length(Statements rest) const {
    int depth = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
        const Keyword keyword = take_apart(rest[i]).keyword;
        if (keyword >= Keyword::macro && keyword <= Keyword::proc) ++depth;
        if (keyword == Keyword::end_block && depth-- == 0) return i;
    }
    return rest.size();
}

Macro Pass::make_macro(Statements body, bool has_own_variables) const {
    Macro macro{{}, {body.begin(), body.end()}, {}, statement_->source, number_};
    for (const Statement& statement : body) {
        const Parts parts = take_apart(statement);
        const Name* label = parts.label != nullptr ? parts.label->name : nullptr;
        if (label != nullptr && (label->is_local() || label->is_private()) &&
            (has_own_variables || parts.keyword != Keyword::assign)) {
            macro.private_names.push_back(label);
        }
        if (parts.keyword != Keyword::local) continue;
        for (const Token& token : parts.operands) {
            if (token.name != nullptr) macro.private_names.push_back(token.name);
        }
    }
    return macro;
}

void Pass::run_definition(const Parts& parts, Statements body) {
    if (parts.keyword == Keyword::macro) return define_macro(parts, body);
    if (parts.label != nullptr) define_label(parts);
    repeat(parts, body);
}

void Pass::define_macro(const Parts& parts, Statements body) {
    Tokens rest = parts.operands;
    const Token* name = parts.label;
    if (name == nullptr) {
        if (rest.empty()) fault(*parts.operation, "MACRO needs a name");
        name = &name_in(rest.first(1));
        rest = rest.subspan(rest.size() > 1 && rest[1].is(",") ? 2 : 1);
    }
    const Keyword keyword = name->keyword();
    if (keyword == Keyword::instruction ||
        (keyword >= Keyword::if_true && keyword <= Keyword::end_block && keyword != Keyword::repeat)) {
        fault(*name, "'{}' is a keyword; give the macro another name", name->text);
    }
    if (const Macro* earlier = macro_named(*name)) {
        fault(*name, "the macro '{}' is already defined, at {}", name->text,
              workspace_.sources.where(earlier->source));
    }
    Macro macro = make_macro(body, true);
    for (const Tokens parameter : split_operands(rest)) macro.parameters.push_back(name_in(parameter).name);
    name->name->macro = &(workspace_.macros[name->name] = std::move(macro));
}

void Pass::call_macro(const Parts& parts) {
    const Macro& macro = *parts.macro;
    const bool is_void = parts.operands.size() == 3 && parts.operands[1].is_word("void");
    const Operands arguments = is_void ? Operands{} : split_operands(parts.operands);
    if (arguments.size() != macro.parameters.size()) {
        fault(*parts.operation, "the macro '{}' takes {} argument{}, not {}", parts.operation->text,
              macro.parameters.size(), macro.parameters.size() == 1 ? "" : "s", arguments.size());
    }
    calls_.push_back({parts.operation->name, statement_->source});
    expand(macro, arguments);
    calls_.pop_back();
    leaving_macro_ = false;
}

void Pass::repeat(const Parts& parts, Statements body) {
    Macro block = make_macro(body, false);
    const auto stopped = [&] { return leaving_macro_ || ended_; };
    if (parts.keyword == Keyword::proc) return expand(block, {});
    if (parts.keyword == Keyword::loop_while) {
        const Tokens condition = operands_of(parts, 1, 1)[0];
        for (i64 count = 0; !stopped() && value_in(condition).number != 0; ++count) {
            if (count == repeat_limit)
                fault(*parts.operation, "this WHILE has not ended after {} turns", count);
            expand(block, {});
            statement_address_ = address();
        }
        return;
    }
    if (parts.keyword == Keyword::repeat && parts.operands.empty())
        return repeat_until(block, *(body.data() + body.size()));
    const bool is_list = parts.keyword == Keyword::irp;
    const Operands operands = operands_of(parts, 1, is_list ? SIZE_MAX : 4);
    if (is_list) {
        block.parameters.push_back(name_in(operands[0]).name);
        for (std::size_t i = 1; i < operands.size() && !stopped(); ++i) expand(block, {&operands[i], 1});
        return;
    }
    const i64 count = number_in(operands[0], 0, repeat_limit, "a repeat count");
    if (operands.size() > 1) block.parameters.push_back(name_in(operands[1]).name);
    const auto setting = [&](std::size_t i, i64 usual) {
        return i < operands.size() ? number_in(operands[i], INT32_MIN, INT32_MAX, "a counter") : usual;
    };
    // RASM's REPEAT counts from 1.
    Token counter{Token::Kind::number, 0, {}, nullptr, setting(2, parts.keyword == Keyword::repeat ? 1 : 0)};
    const i64 step = setting(3, 1);
    const Tokens argument(&counter, 1);
    for (i64 i = 0; i < count && !stopped(); ++i, counter.number += step) expand(block, {&argument, 1});
}

void Pass::repeat_until(const Macro& block, const Statement& ending) {
    statement_ = &ending;
    const Tokens condition = operands_of(take_apart(ending), 1, 1)[0];
    for (i64 count = 0; !leaving_macro_ && !ended_; ++count) {
        if (count == repeat_limit) fault(condition[0], "this has not come true after {} turns", count);
        expand(block, {});
        statement_address_ = address();
        const Value done = value_in(condition);
        if (!done.known || done.number != 0) return;
    }
}

void Pass::expand(const Macro& macro, std::span<const Tokens> arguments) {
    const int expansion = ++expansions_;
    std::vector<Statement> copy;
    copy.reserve(macro.body.size());
    spend(1);
    for (const Statement& statement : macro.body) {
        std::vector<Token>& tokens =
            copy.emplace_back(Statement{{}, statement.source, statement.is_label}).tokens;
        tokens.reserve(statement.tokens.size());
        for (Token token : statement.tokens) {
            if (token.name == nullptr) {
                tokens.push_back(token);
                continue;
            }
            const bool is_private = position_in(macro.private_names, token.name) < macro.private_names.size();
            std::size_t parameter = position_in(macro.parameters, token.name);
            if (token.text.find('{') != std::string_view::npos) {
                if (token.text.front() == '{' && token.text.find('}') + 1 == token.text.size()) {
                    parameter =
                        position_in(macro.parameters, &names_[token.text.substr(1, token.text.size() - 2)]);
                }
                if (parameter == macro.parameters.size()) token = paste(token, macro, arguments);
            }
            if (parameter < macro.parameters.size()) {
                spend(arguments[parameter].size() * 8);
                for (Token given : arguments[parameter]) {
                    given.column = token.column;
                    tokens.push_back(given);
                }
                continue;
            }
            if (is_private) {
                spend(kept_work);
                token.name = &names_[fmt::format("@{}{}", expansion, token.name->text)];
            }
            tokens.push_back(token);
        }
        spend(tokens.size() + (macro.parameters.size() + macro.private_names.size()) / 8);
        if (tokens.size() > 1 || tokens[0].name == nullptr) copy.back().is_label = false;
    }
    run_nested(copy);
}

/// Puts arguments in place of each {parameter} within a word, as in `sprite_{n}`.
Token Pass::paste(const Token& word, const Macro& macro, std::span<const Tokens> arguments) {
    std::string text(word.text);
    for (std::size_t i = 0; i < macro.parameters.size(); ++i) {
        const std::string mark = "{" + macro.parameters[i]->text + "}";
        const std::string argument = spell(arguments[i]);
        for (std::size_t at = 0;
             text.size() < pasted_name_limit && (at = to_lower(text).find(mark, at)) != std::string::npos;
             at += argument.size()) {
            text.replace(at, mark.size(), argument);
        }
    }
    if (text.empty()) return word;
    spend(text.size() + kept_work);
    Token pasted = word;
    pasted.name = &names_[text];
    pasted.text = pasted.name->text;
    return pasted;
}

}  // namespace cpckit::assembler
