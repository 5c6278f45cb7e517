#include "kit/asm/encoder.hpp"

#include <algorithm>

#include "emu/base/text.hpp"

namespace cpckit::assembler {
namespace {

/// An operand's shape is its text in the opcode table, with # for any number.
struct Operand {
    std::string shape;
    /// Of the number or displacement, if there is one.
    Tokens expression = {};
};

bool is_constant(const std::string& pattern) {
    return pattern.front() >= '0' && pattern.front() <= '9';
}

std::string shape_of(const std::string& pattern) {
    if (pattern == "N" || pattern == "NN" || pattern == "E" || is_constant(pattern)) return "#";
    return pattern == "(N)" || pattern == "(NN)" ? "(#)" : pattern;
}

/// The opcodes of one shape differ in a constant: a bit, a restart or an interrupt mode.
const std::vector<const Opcode*>* find_shape(std::string_view mnemonic,
                                             const std::vector<Operand>& operands) {
    static const auto by_shape = [] {
        std::unordered_map<std::string, std::vector<const Opcode*>> map;
        for (const Opcode& opcode : opcodes()) {
            std::string key = opcode.mnemonic;
            for (const std::string& pattern : opcode.operands) key += "," + shape_of(pattern);
            if (!opcode.duplicate) map[key].push_back(&opcode);
        }
        return map;
    }();
    std::string key(mnemonic);
    for (const Operand& operand : operands) key.append(",").append(operand.shape);
    const auto found = by_shape.find(key);
    return found == by_shape.end() ? nullptr : &found->second;
}

bool is_bracketed(Tokens tokens) {
    if (tokens.size() < 3) return false;
    if (tokens.front().is("[")) return tokens.back().is("]");
    int depth = 0;
    for (const Token& token : tokens.first(tokens.size() - 1)) {
        depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        if (depth == 0) return false;
    }
    return tokens.back().is(")");
}

std::string register_in(const Token& token, Environment& environment) {
    if (token.name == nullptr || !token.name->is_register) return {};
    if (token.name->defined_in > 0 && environment.is_defined(token)) {
        // Only some assemblers know HX, LY and the like, so a source may have its own use for them.
        if (token.name->text != token.name->canonical) return {};
        fault(token, "'{}' is both a register and a symbol; rename the symbol", token.text);
    }
    return std::string(token.name->canonical);
}

Operand classify(Tokens tokens, Environment& environment) {
    const bool bracketed = is_bracketed(tokens);
    if (bracketed) tokens = tokens.subspan(1, tokens.size() - 2);
    const bool indexed = bracketed && (tokens[0].is_word("ix") || tokens[0].is_word("iy"));
    if (indexed) {
        if (tokens.size() > 1 && !tokens[1].is("+") && !tokens[1].is("-")) unexpected(tokens[1], "+ or -");
        return {"(" + tokens[0].name->text + "+D)", tokens.subspan(1)};
    }
    const std::string name = tokens.size() == 1 ? register_in(tokens[0], environment) : "";
    if (!name.empty()) return {bracketed ? "(" + name + ")" : name};
    return {bracketed ? "(#)" : "#", tokens};
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Brings the spellings that assemblers commonly allow to the table's.
void normalise(std::string_view mnemonic, std::vector<Operand>& operands) {
    if (operands.size() == 1) {
        Operand& only = operands[0];
        if (mnemonic == "jp" && only.expression.empty()) {
            if (only.shape.ends_with("+D)")) only.shape.erase(3, 2);
            if (only.shape.front() != '(') only.shape = "(" + only.shape + ")";
        }
        if (is_one_of(mnemonic, {"add", "adc", "sbc"})) operands.insert(operands.begin(), {"a"});
        if (mnemonic == "in") operands.insert(operands.begin(), {"f"});
    } else if (operands.size() == 2) {
        if (mnemonic == "ex") {
            if (operands[1].shape == "de" || operands[1].shape == "(sp)") std::swap(operands[0], operands[1]);
            if (operands[1].shape == "af") operands[1].shape = "af'";
        } else if (operands[0].shape == "a" && is_one_of(mnemonic, {"sub", "and", "xor", "or", "cp"})) {
            operands.erase(operands.begin());
        }
    }
}

class Encoder {
public:
    Encoder(const Token& mnemonic, Environment& environment)
        : mnemonic_(mnemonic), environment_(environment) {}

    Encoding encode(std::span<const Tokens> written) {
        const std::string_view name = mnemonic_.name->canonical;
        const bool starts_with_flag =
            name == "ret" || (written.size() == 2 && is_one_of(name, {"jp", "jr", "call", "in"}));
        operands_.reserve(written.size() + 1);
        for (const Tokens tokens : written) {
            if (starts_with_flag && operands_.empty() && tokens.size() == 1 && tokens[0].name != nullptr) {
                // sjasmplus also names M and P after the sign flag.
                const std::string& flag = tokens[0].name->text;
                operands_.push_back({flag == "s" ? "m" : flag == "ns" ? "p" : flag});
            } else {
                operands_.push_back(classify(tokens, environment_));
            }
        }
        normalise(name, operands_);
        const auto* candidates = find_shape(name, operands_);
        if (candidates == nullptr && read_brackets_as_grouping()) candidates = find_shape(name, operands_);
        if (candidates == nullptr) refuse(written);
        write(choose(*candidates));
        return std::move(encoding_);
    }

private:
    /// `and (1<<3)` is a number, as no AND reads an address. `cp (score)` stays the mistake that it is.
    bool read_brackets_as_grouping() {
        if (operands_.empty() || is_one_of(mnemonic_.name->canonical, {"jp", "jr", "call", "djnz"}))
            return false;
        Operand& last = operands_.back();
        if (last.shape != "(#)" || (last.expression.size() == 1 && last.expression[0].name != nullptr))
            return false;
        last.shape = "#";
        return true;
    }

    [[noreturn]] void refuse(std::span<const Tokens> written) const {
        const std::string name = to_upper(mnemonic_.text);
        if (written.empty()) fault(mnemonic_, "{} needs an operand", name);
        std::string operands;
        for (const Tokens tokens : written) operands += (operands.empty() ? "" : ",") + spell(tokens);
        fault(written[0][0], "the Z80 has no instruction {} {}", name, operands);
    }

    void complain(std::optional<Fault> problem) {
        if (!encoding_.fault) encoding_.fault = std::move(problem);
    }

    const Opcode& choose(const std::vector<const Opcode*>& candidates) {
        const std::vector<std::string>& patterns = candidates.front()->operands;
        const std::size_t i = std::ranges::find_if(patterns, is_constant) - patterns.begin();
        if (i == patterns.size()) return *candidates.front();
        i64 number = environment_.value_in(operands_[i].expression).number;
        // Amstrad's manuals, and Maxam, number the restarts from 0 to 7.
        if (candidates.front()->mnemonic == "rst" && number > 0 && number < 8) number *= 8;
        const std::string wanted = std::to_string(number);
        for (const Opcode* candidate : candidates) {
            if (candidate->operands[i] == wanted) return *candidate;
        }
        std::string allowed;
        for (const Opcode* candidate : candidates)
            allowed += (allowed.empty() ? "" : ", ") + candidate->operands[i];
        complain(Fault{operands_[i].expression[0].column,
                       fmt::format("{} takes {} here, not {}", to_upper(mnemonic_.text), allowed, wanted)});
        return *candidates.front();
    }

    void put(i64 byte) { encoding_.bytes[encoding_.size++] = static_cast<u8>(byte); }

    void write(const Opcode& opcode) {
        encoding_.opcode = &opcode;
        const bool code_comes_last = opcode.index != 0 && opcode.page != 0;
        if (opcode.index != 0) put(opcode.index);
        if (opcode.page != 0) put(opcode.page);
        if (!code_comes_last) put(opcode.code);
        for (std::size_t i = 0; i < operands_.size(); ++i)
            write_operand(opcode.operands[i], operands_[i].expression);
        if (code_comes_last) put(opcode.code);
    }

    void write_operand(const std::string& pattern, Tokens expression) {
        if (pattern.ends_with("+D)")) return write_displacement(expression);
        if (expression.empty() || is_constant(pattern)) return;
        const Value value = environment_.value_in(expression);
        if (pattern == "E") return write_relative(expression[0], value);
        const bool is_word = pattern.find("NN") != std::string::npos;
        complain(check_fits(expression[0], value.number, is_word ? 2 : 1, environment_.dialect()));
        put(value.number);
        if (is_word) put(value.number >> 8);
    }

    void write_displacement(Tokens expression) {
        const Dialect dialect = environment_.dialect();
        i64 offset = expression.empty() ? 0 : environment_.value_in(expression).number;
        if (dialect != Dialect::cpckit) offset = static_cast<i16>(offset);
        if (offset < -128 || offset > (dialect == Dialect::cpckit ? 127 : 255)) {
            complain(Fault{expression[0].column,
                           fmt::format("an index offset is from -128 to 127, not {}", offset)});
        }
        put(offset);
    }

    void write_relative(const Token& at, Value target) {
        complain(check_fits(at, target.number, 2, environment_.dialect()));
        const int distance =
            static_cast<i16>(static_cast<u16>(target.number) - environment_.here().number - 2);
        if (target.known && (distance < -128 || distance > 127)) {
            const bool is_djnz = mnemonic_.is_word("djnz");
            complain(
                Fault{at.column, fmt::format("{} target is {} bytes away; use {}", is_djnz ? "DJNZ" : "JR",
                                             std::abs(distance), is_djnz ? "DEC B and JP NZ" : "JP")});
        }
        put(distance);
    }

    const Token& mnemonic_;
    Environment& environment_;
    std::vector<Operand> operands_;
    Encoding encoding_;
};

}  // namespace

Encoding encode(const Token& mnemonic, std::span<const Tokens> operands, Environment& environment) {
    return Encoder(mnemonic, environment).encode(operands);
}

std::optional<Fault> check_fits(const Token& at, i64 value, int size, Dialect dialect) {
    // pasmo and RASM keep the low byte, and their sources rely on it.
    if (dialect == Dialect::pasmo || dialect == Dialect::rasm) return std::nullopt;
    if (dialect == Dialect::maxam) value = static_cast<i16>(value);
    // Down to -256 for a byte, so that the complement of any byte fits.
    const i64 limit = i64{1} << 8 * size;
    if (value >= -limit && value < limit) return std::nullopt;
    const char* const room = size == 1   ? "a byte; use lo() if the low byte is meant"
                             : size == 2 ? "a word"
                                         : "32 bits";
    return Fault{at.column, fmt::format("{} does not fit in {}", value, room)};
}

}  // namespace cpckit::assembler
