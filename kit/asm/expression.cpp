#include "kit/asm/expression.hpp"

#include <algorithm>
#include <utility>

namespace cpckit::assembler {
namespace {

enum class Operation : u8 {
    multiply,
    divide,
    remainder,
    add,
    subtract,
    shift_left,
    shift_right,
    less,
    at_most,
    greater,
    at_least,
    equal,
    unequal,
    bit_and,
    bit_xor,
    bit_or,
    both,
    either,
};

struct Operator {
    std::string_view sign;
    std::string_view word;
    Operation operation;
    int precedence;
};

constexpr Operator operators[] = {
    {"+", "", Operation::add, 9},
    {"-", "", Operation::subtract, 9},
    {"*", "", Operation::multiply, 10},
    {"/", "", Operation::divide, 10},
    {"%", "mod", Operation::remainder, 10},
    {"<<", "shl", Operation::shift_left, 8},
    {">>", "shr", Operation::shift_right, 8},
    {"<", "lt", Operation::less, 7},
    {"<=", "le", Operation::at_most, 7},
    {">", "gt", Operation::greater, 7},
    {">=", "ge", Operation::at_least, 7},
    {"==", "eq", Operation::equal, 6},
    {"=", "", Operation::equal, 6},
    {"!=", "ne", Operation::unequal, 6},
    {"<>", "", Operation::unequal, 6},
    {"&", "and", Operation::bit_and, 5},
    {"^", "xor", Operation::bit_xor, 4},
    {"|", "or", Operation::bit_or, 3},
    {"&&", "", Operation::both, 2},
    {"||", "", Operation::either, 1},
};

constexpr int nesting_limit = 200;

/// Sums and products wrap at 64 bits.
i64 apply(Operation operation, i64 a, i64 b) {
    const u64 x = a;
    const u64 y = b;
    switch (operation) {
    case Operation::multiply: return x * y;
    case Operation::divide: return b == -1 ? static_cast<i64>(0 - x) : a / b;
    case Operation::remainder: return b == -1 ? 0 : a % b;
    case Operation::add: return x + y;
    case Operation::subtract: return x - y;
    case Operation::shift_left: return y > 63 ? 0 : x << y;
    case Operation::shift_right: return a >> std::min<u64>(y, 63);
    case Operation::less: return a < b;
    case Operation::at_most: return a <= b;
    case Operation::greater: return a > b;
    case Operation::at_least: return a >= b;
    case Operation::equal: return a == b;
    case Operation::unequal: return a != b;
    case Operation::bit_and: return a & b;
    case Operation::bit_xor: return a ^ b;
    case Operation::bit_or: return a | b;
    case Operation::both: return a != 0 && b != 0;
    case Operation::either: return a != 0 || b != 0;
    }
    return 0;
}

class Evaluator {
public:
    Evaluator(Tokens tokens, Environment& environment) : tokens_(tokens), environment_(environment) {}

    Value whole() {
        const Value value = choice();
        if (at_ < tokens_.size()) unexpected(tokens_[at_], "an operator or the end of the operand");
        return value.known ? value : Value{};
    }

private:
    bool accept(std::string_view sign) {
        if (at_ == tokens_.size() || !tokens_[at_].is(sign)) return false;
        ++at_;
        return true;
    }

    const Token& next(std::string_view wanted) {
        if (at_ == tokens_.size())
            fault(tokens_.back(), "expected {} after '{}'", wanted, spell(tokens_.last(1)));
        return tokens_[at_++];
    }

    void expect(std::string_view sign) {
        if (accept(sign)) return;
        const std::string wanted = fmt::format("'{}'", sign);
        unexpected(next(wanted), wanted);
    }

    /// As in C, an operand that cannot matter is read but not evaluated.
    template <typename Read>
    Value only_if(bool matters, Read read) {
        const bool was_live = std::exchange(live_, live_ && matters);
        const Value value = read();
        live_ = was_live;
        return value;
    }

    void descend() {
        if (++depth_ > nesting_limit) fault(tokens_.front(), "this expression is nested too deeply");
    }

    Value choice() {
        Value value = binary(0);
        if (accept("?")) {
            descend();
            const bool holds = value.number != 0;
            const Value yes = only_if(value.known && holds, [&] { return choice(); });
            expect(":");
            const Value no = only_if(value.known && !holds, [&] { return choice(); });
            --depth_;
            if (value.known) value = holds ? yes : no;
        }
        return value;
    }

    [[nodiscard]] const Operator* next_operator() const {
        if (at_ == tokens_.size()) return nullptr;
        for (const Operator& candidate : operators) {
            if (tokens_[at_].is(candidate.sign) || tokens_[at_].is_word(candidate.word)) return &candidate;
        }
        return nullptr;
    }

    Value binary(int above) {
        Value left = unary();
        for (const Operator* op = next_operator(); op != nullptr && op->precedence > above;
             op = next_operator()) {
            const Token& sign = tokens_[at_++];
            const bool settled =
                left.known && op->operation == (left.number != 0 ? Operation::either : Operation::both);
            const Value right = only_if(!settled, [&] { return binary(op->precedence); });
            if (settled) {
                left.number = left.number != 0;
            } else if (!live_ || !left.known || !right.known) {
                left = {};
            } else if (right.number == 0 &&
                       (op->operation == Operation::divide || op->operation == Operation::remainder)) {
                fault(sign, "division by zero");
            } else {
                left.number = apply(op->operation, left.number, right.number);
            }
        }
        return left;
    }

    Value unary() {
        descend();
        const Value value = operand(next("a value"));
        --depth_;
        return value;
    }

    Value then(Operation operation, i64 right) {
        const Value value = unary();
        return {apply(operation, value.number, right), value.known};
    }

    Value operand(const Token& token) {
        if (token.kind == Token::Kind::number) return {token.number, true};
        if (token.kind == Token::Kind::word) return word(token);
        if (token.kind == Token::Kind::string) {
            if (token.text.size() != 1) fault(token, "only a string of one character can be a number");
            return {static_cast<u8>(token.text.front()), true};
        }
        if (token.is("$")) return environment_.here();
        if (token.is("+")) return unary();
        if (token.is("-")) return then(Operation::multiply, -1);
        if (token.is("~")) return then(Operation::bit_xor, -1);
        if (token.is("!")) return then(Operation::equal, 0);
        if (!token.is("(")) unexpected(token, "a value");
        const Value value = choice();
        expect(")");
        return value;
    }

    const Token& symbol_argument() {
        const bool bracketed = accept("(");
        const Token& symbol = next("a name");
        if (symbol.name == nullptr) unexpected(symbol, "a name");
        if (bracketed) expect(")");
        return symbol;
    }

    Value word(const Token& token) {
        const bool has_argument =
            at_ < tokens_.size() && next_operator() == nullptr &&
            (tokens_[at_].kind != Token::Kind::sign || tokens_[at_].is("(") || tokens_[at_].is("$"));
        if (!has_argument) return live_ ? environment_.value_of(token) : Value{};
        if (token.is_word("lo") || token.is_word("low")) return then(Operation::bit_and, 0xFF);
        if (token.is_word("hi") || token.is_word("high")) {
            const Value value = unary();
            return {value.number >> 8 & 0xFF, value.known};
        }
        if (token.is_word("not")) return then(Operation::bit_xor, -1);
        if (token.is_word("defined")) return {environment_.is_defined(symbol_argument()), true};
        if (token.is_word("sizeof")) {
            const Token& structure = symbol_argument();
            return live_ ? environment_.size_of(structure) : Value{};
        }
        if (tokens_[at_].is("(")) fault(token, "there is no function '{}'", token.text);
        unexpected(tokens_[at_], "an operator or the end of the operand");
    }

    Tokens tokens_;
    Environment& environment_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool live_ = true;
};

}  // namespace

Value evaluate(Tokens tokens, Environment& environment) {
    return Evaluator(tokens, environment).whole();
}

}  // namespace cpckit::assembler
