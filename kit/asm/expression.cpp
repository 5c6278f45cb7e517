#include "kit/asm/expression.hpp"

#include <charconv>
#include <utility>

#include "kit/asm/arithmetic.hpp"

namespace cpckit::assembler {
namespace {

struct Operator {
    std::string_view sign;
    std::string_view word;
    Operation operation;
    int precedence;
    int pasmo_precedence;
};

constexpr Operator operators[] = {
    {"+", "", Operation::add, 9, 9},
    {"-", "", Operation::subtract, 9, 9},
    {"*", "", Operation::multiply, 10, 10},
    {"/", "", Operation::divide, 10, 10},
    {"%", "mod", Operation::remainder, 10, 10},
    {"%%", "", Operation::remainder, 10, 10},
    {"<<", "shl", Operation::shift_left, 8, 10},
    {">>", "shr", Operation::shift_right, 8, 10},
    {"<", "lt", Operation::less, 7, 7},
    {"<=", "le", Operation::at_most, 7, 7},
    {">", "gt", Operation::greater, 7, 7},
    {">=", "ge", Operation::at_least, 7, 7},
    {"==", "eq", Operation::equal, 6, 7},
    {"=", "", Operation::equal, 6, 7},
    {"!=", "ne", Operation::unequal, 6, 7},
    {"<>", "", Operation::unequal, 6, 7},
    {"&", "and", Operation::bit_and, 5, 5},
    {"^", "xor", Operation::bit_xor, 4, 3},
    {"|", "or", Operation::bit_or, 3, 3},
    {"&&", "", Operation::both, 2, 2},
    {"||", "", Operation::either, 1, 1},
};

// In pasmo, -1+2 is -3, and HIGH takes all that follows it.
constexpr int pasmo_sign_precedence = 6;
constexpr int pasmo_half_precedence = 0;
constexpr int nesting_limit = 200;

class Evaluator {
public:
    Evaluator(Tokens tokens, Environment& environment, Dialect dialect)
        : tokens_(tokens), environment_(environment), dialect_(dialect) {}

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

    /// Maxam works from left to right.
    [[nodiscard]] int precedence(const Operator& op) const {
        return dialect_ == Dialect::maxam   ? 1
               : dialect_ == Dialect::pasmo ? op.pasmo_precedence
                                            : op.precedence;
    }

    Value combine(const Token& sign, Operation operation, Value left, Value right) const {
        return live_ ? apply(sign, operation, left, right, dialect_) : Value{};
    }

    Value binary(int above) {
        Value left = unary();
        for (const Operator* op = next_operator(); op != nullptr && precedence(*op) > above;
             op = next_operator()) {
            const Token& sign = tokens_[at_++];
            const bool settled =
                left.known && op->operation == (left.number != 0 ? Operation::either : Operation::both);
            const Value right = only_if(!settled, [&] { return binary(precedence(*op)); });
            left = combine(sign, op->operation, left, settled ? left : right);
        }
        return left;
    }

    Value unary() {
        descend();
        const Value value =
            live_ ? narrowed(operand(next("a value")), dialect_) : (operand(next("a value")), Value{});
        --depth_;
        return value;
    }

    /// A prefix operator, as a binary one with a fixed right operand.
    Value prefix(const Token& sign, Operation operation, i64 right,
                 int pasmo_precedence = pasmo_sign_precedence) {
        const Value value = dialect_ == Dialect::pasmo ? binary(pasmo_precedence) : unary();
        return combine(sign, operation, value, {right, true});
    }

    Value operand(const Token& token) {
        if (token.kind == Token::Kind::number) return {token.number, true};
        if (token.kind == Token::Kind::word) return word(token);
        if (token.kind == Token::Kind::real) {
            double real = 0;
            std::from_chars(token.text.data(), token.text.data() + token.text.size(), real);
            return real_value(token, real);
        }
        if (token.kind == Token::Kind::string) {
            if (token.text.size() != 1) fault(token, "only a string of one ASCII character can be a number");
            return {static_cast<u8>(token.text.front()), true};
        }
        if (token.is("$")) return environment_.here();
        if (token.is("+")) return prefix(token, Operation::add, 0);
        if (token.is("-")) return prefix(token, Operation::multiply, -1);
        if (token.is("~")) return prefix(token, Operation::bit_xor, -1);
        if (token.is("!")) return prefix(token, Operation::equal, 0);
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

    [[nodiscard]] bool starts_value() const {
        if (at_ == tokens_.size() || next_operator() != nullptr) return false;
        const Token& token = tokens_[at_];
        return token.kind != Token::Kind::sign || token.is("(") || token.is("$") || token.is("~") ||
               token.is("!");
    }

    Value word(const Token& token) {
        if (!starts_value() && !(dialect_ == Dialect::pasmo &&
                                 (token.is_word("not") || token.is_word("low") || token.is_word("high")))) {
            return live_ ? environment_.value_of(token) : Value{};
        }
        if (token.is_word("lo") || token.is_word("low"))
            return prefix(token, Operation::bit_and, 0xFF, pasmo_half_precedence);
        if (token.is_word("hi") || token.is_word("high")) {
            const Value value = prefix(token, Operation::shift_right, 8, pasmo_half_precedence);
            return {value.number & 0xFF, value.known};
        }
        if (token.is_word("not")) return prefix(token, Operation::bit_xor, -1);
        if (token.is_word("defined"))
            return combine(token, Operation::unequal, {environment_.is_defined(symbol_argument()), true},
                           {0, true});
        if (token.is_word("sizeof")) {
            const Token& structure = symbol_argument();
            return live_ ? environment_.size_of(structure) : Value{};
        }
        if (!accept("(")) unexpected(tokens_[at_], "an operator or the end of the operand");
        return function(token);
    }

    Value function(const Token& name) {
        std::vector<Value> arguments{choice()};
        while (accept(",")) arguments.push_back(choice());
        expect(")");
        const std::optional<Value> result = apply_function(name, arguments);
        if (!result)
            fault(name, "there is no function {}() of {} argument{}", name.text, arguments.size(),
                  arguments.size() == 1 ? "" : "s");
        return *result;
    }

    Tokens tokens_;
    Environment& environment_;
    Dialect dialect_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool live_ = true;
};

}  // namespace

Value Environment::value_in(Tokens tokens) {
    return evaluate(tokens, *this, dialect());
}

Value evaluate(Tokens tokens, Environment& environment, Dialect dialect) {
    return Evaluator(tokens, environment, dialect).whole();
}

}  // namespace cpckit::assembler
