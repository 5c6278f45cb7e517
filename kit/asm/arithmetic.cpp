#include "kit/asm/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cpckit::assembler {
namespace {

double exact(Value value) {
    return value.real.value_or(static_cast<double>(value.number));
}

/// Sums and products wrap at 64 bits.
i64 apply_whole(Operation operation, i64 a, i64 b) {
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
    case Operation::bit_and: return a & b;
    case Operation::bit_xor: return a ^ b;
    case Operation::bit_or: return a | b;
    default: return 0;
    }
}

template <typename Number>
std::optional<bool> compare(Operation operation, Number a, Number b) {
    switch (operation) {
    case Operation::less: return a < b;
    case Operation::at_most: return a <= b;
    case Operation::greater: return a > b;
    case Operation::at_least: return a >= b;
    case Operation::equal: return a == b;
    case Operation::unequal: return a != b;
    case Operation::both: return a != 0 && b != 0;
    case Operation::either: return a != 0 || b != 0;
    default: return std::nullopt;
    }
}

/// Of degrees. It is rounded to 12 places, so that sin(30) is a half on every host.
double sine(double degrees) {
    constexpr double places = 1e12;
    return std::round(std::sin(degrees * std::numbers::pi / 180) * places) / places;
}

}  // namespace

Value real_value(const Token& at, double real) {
    constexpr double limit = 1e18;
    if (!(std::abs(real) < limit)) fault(at, "the result is too large, or is not a number");
    return {static_cast<i64>(std::floor(real + 0.5)), true, real};
}

Value narrowed(Value value, Dialect dialect) {
    if (dialect != Dialect::pasmo && dialect != Dialect::maxam) return value;
    return {value.number & 0xFFFF, value.known};
}

Value apply(const Token& at, Operation operation, Value left, Value right, Dialect dialect) {
    if (!left.known || !right.known) return {};
    const bool is_real =
        left.real || right.real || (dialect == Dialect::rasm && operation == Operation::divide);
    const double a = exact(left);
    const double b = exact(right);
    if (const auto holds =
            is_real ? compare(operation, a, b) : compare(operation, left.number, right.number)) {
        return {!*holds ? 0 : dialect == Dialect::pasmo ? 0xFFFF : 1, true};
    }
    if ((operation == Operation::divide && b == 0) ||
        (operation == Operation::remainder && right.number == 0)) {
        fault(at, "division by zero");
    }
    if (is_real && operation == Operation::multiply) return real_value(at, a * b);
    if (is_real && operation == Operation::divide) return real_value(at, a / b);
    if (is_real && operation == Operation::add) return real_value(at, a + b);
    if (is_real && operation == Operation::subtract) return real_value(at, a - b);
    return narrowed({apply_whole(operation, left.number, right.number), true}, dialect);
}

std::optional<Value> apply_function(const Token& function, std::span<const Value> arguments) {
    const bool known = std::ranges::all_of(arguments, &Value::known);
    const Value first = arguments.front();
    const auto real = [&](double result) { return known ? real_value(function, result) : Value{}; };
    const auto whole = [&](double result) { return Value{real(result).number, known}; };
    const std::string& name = function.name->text;
    if (name == "min") return known ? std::ranges::min(arguments, {}, exact) : Value{};
    if (name == "max") return known ? std::ranges::max(arguments, {}, exact) : Value{};
    if (arguments.size() != 1) return std::nullopt;
    if (name == "abs") return first.real ? real(std::abs(exact(first))) : whole(std::abs(exact(first)));
    if (name == "floor") return whole(std::floor(exact(first)));
    if (name == "ceil") return whole(std::ceil(exact(first)));
    if (name == "round" || name == "int") return whole(exact(first));
    if (name == "sqrt") return real(std::sqrt(exact(first)));
    if (name == "sin") return real(sine(exact(first)));
    if (name == "cos") return real(sine(exact(first) + 90));
    return std::nullopt;
}

}  // namespace cpckit::assembler
