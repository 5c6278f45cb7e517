// Sources written for other assemblers. With no dialect given, their directives are still followed, but an
// expression that their own assembler would read differently is a fault: the assembler does not guess.
#include <algorithm>
#include <utility>

#include "emu/base/text.hpp"
#include "kit/asm/pass.hpp"

namespace cpckit::assembler {

bool Pass::in_own_source() const {
    return workspace_.sources.is_own(statement_->source.file);
}

Dialect Pass::dialect() const {
    return in_own_source() ? Dialect::cpckit : workspace_.options.dialect.value_or(Dialect::cpckit);
}

bool Pass::may_be(Dialect other) const {
    return dialect() == other || ((workspace_.suspects & dialect_bit(other)) != 0 && !in_own_source());
}

void Pass::suspect(unsigned dialects) {
    if (workspace_.options.dialect || dialects == 0 || in_own_source()) return;
    const unsigned before = workspace_.suspects;
    workspace_.suspects = (before & dialects) != 0 ? before & dialects : before != 0 ? before : dialects;
    suspects_changed_ = suspects_changed_ || workspace_.suspects != before;
}

Value Pass::value_in(Tokens tokens) {
    const Value value = evaluate(tokens, *this, dialect());
    if (workspace_.suspects == 0 || tokens.size() < 3 || !value.known) return value;
    for (const Dialect other : {Dialect::maxam, Dialect::pasmo, Dialect::rasm}) {
        if (!may_be(other)) continue;
        const i64 number = evaluate(tokens, *this, other).number;
        const bool same_truth =
            other == Dialect::pasmo && value.number == 1 && number == 0xFFFF && in_condition_;
        if (static_cast<u16>(number) == static_cast<u16>(value.number) || same_truth) continue;
        report({tokens[0].column,
                fmt::format(
                    "{0} is {1} to cpckit but {2} to {3}, for which this source may be written; choose with "
                    "--dialect cpckit or --dialect {3}",
                    spell(tokens), value.number, number, dialect_name(other))});
    }
    return value;
}

/// RASM lets one name stand for two instructions on the halves of a register pair.
std::optional<std::array<Statement, 2>> Pass::split_pair_instruction(const Parts& parts) {
    const auto is_pair = [](const Token& token) {
        return token.is_word("bc") || token.is_word("de") || token.is_word("hl");
    };
    const Tokens operands = parts.operands;
    if (!may_be(Dialect::rasm) || operands.empty() || !is_pair(operands[0])) return std::nullopt;
    const auto word = [&](std::string_view text) {
        Name& name = names_[text];
        return Token{Token::Kind::word, operands[0].column, name.text, &name};
    };
    const auto half = [&](const Token& pair, int index) { return word(pair.name->text.substr(index, 1)); };
    const std::string& mnemonic = parts.operation->name->text;
    if (mnemonic == "ld" && operands.size() == 3 && is_pair(operands[2])) {
        const auto load = [&](int i) {
            return Statement{{word("ld"), half(operands[0], i), operands[1], half(operands[2], i)}, {}};
        };
        return std::array{load(0), load(1)};
    }
    const bool goes_left = mnemonic == "sla" || mnemonic == "sll" || mnemonic == "rl";
    const bool goes_right = mnemonic == "sra" || mnemonic == "srl" || mnemonic == "rr";
    if (operands.size() != 1 || !(goes_left || goes_right)) return std::nullopt;
    return std::array{Statement{{word(mnemonic), half(operands[0], goes_left ? 1 : 0)}, {}},
                      Statement{{word(goes_left ? "rl" : "rr"), half(operands[0], goes_left ? 0 : 1)}, {}}};
}

/// The command line says where the output goes, so these only say what it is.
void Pass::direct_output(const Parts& parts) {
    const Token& directive = *parts.operation;
    const Operands operands = split_operands(parts.operands);
    if (directive.is_word("save")) {
        if (saved_) fault(directive, "only one SAVE is supported; give each file a source of its own");
        if (operands.size() < 3) fault(directive, "write SAVE \"name\",start,length");
        const int start = number_in(operands[1], 0, 0xFFFF, "an address");
        saved_ = {start, start + number_in(operands[2], 0, 0x10000 - start, "the length")};
    } else if (!directive.is_word("bankset")) {
        if (directive.is_word("output")) {
            operands_of(parts, 1, 1);
        } else if (std::ranges::count(parts.operands.first(std::min<std::size_t>(2, parts.operands.size())),
                                      Token::Kind::string, &Token::kind) == 0) {
            fault(directive, "WRITE DIRECT to a bank is not supported; the output is 64K of ordinary memory");
        }
        if (std::exchange(has_written_, true))
            fault(directive, "only one {} is supported; give each file a source of its own",
                  to_upper(directive.text));
    } else if (operands.size() != 1 || value_in(operands[0]).number != 0) {
        fault(directive, "only BANKSET 0 is supported; the output is 64K of ordinary memory");
    }
}

}  // namespace cpckit::assembler
