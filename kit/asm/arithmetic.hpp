// What operators and functions do to values.
#pragma once

#include "kit/asm/dialect.hpp"
#include "kit/asm/lexer.hpp"

namespace cpckit::assembler {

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

/// Rounded to the nearest whole number, halves upwards, for whatever needs one.
Value real_value(const Token& at, double real);

/// pasmo and Maxam work in 16 bits without a sign.
Value narrowed(Value value, Dialect dialect);

Value apply(const Token& at, Operation operation, Value left, Value right, Dialect dialect);

/// Nothing if there is no such function of that many arguments.
std::optional<Value> apply_function(const Token& function, std::span<const Value> arguments);

}  // namespace cpckit::assembler
