// Expressions, with C's operators and the words that other assemblers use for them.
#pragma once

#include "kit/asm/dialect.hpp"
#include "kit/asm/lexer.hpp"

namespace cpckit::assembler {

/// What an expression can ask of its surroundings.
class Environment {
public:
    virtual ~Environment() = default;
    virtual Value value_of(const Token& symbol) = 0;
    virtual Value size_of(const Token& structure) = 0;
    virtual bool is_defined(const Token& symbol) = 0;
    /// The value of $.
    virtual Value here() = 0;

    [[nodiscard]] virtual Dialect dialect() const { return Dialect::cpckit; }
    /// The tokens, of which there is at least one, must make one whole expression.
    virtual Value value_in(Tokens tokens);
};

Value evaluate(Tokens tokens, Environment& environment, Dialect dialect = Dialect::cpckit);

}  // namespace cpckit::assembler
