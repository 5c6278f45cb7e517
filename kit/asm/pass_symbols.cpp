// Symbols, structures and declarations.
#include <algorithm>
#include <utility>

#include "emu/base/text.hpp"
#include "kit/asm/pass.hpp"

namespace cpckit::assembler {
namespace {

/// Sizes are kept as symbols that no source can spell, so that they too can be used before their definition.
std::string size_name(std::string_view structure) {
    return fmt::format("@size of {}", structure);
}

/// Maxam defines a label as .name, with no colon, and refers to it as name.
std::string dotted_name(std::string_view name) {
    return fmt::format("@dotted {}", name);
}

}  // namespace

Name& Pass::resolve(const Token& token) {
    if (!token.name->is_local() || scope_ == nullptr || dialect() == Dialect::pasmo) return *token.name;
    return names_[scope_->text + token.name->text];
}

Value Pass::read(Name& name) {
    if (name.defined_in == number_) return name.value;
    const Value earlier = name.defined_in == number_ - 1 ? name.value : Value{};
    if (std::exchange(name.value_assumed_in, number_) != number_)
        assumed_values_.emplace_back(&name, earlier);
    return earlier;
}

Value Pass::value_of(const Token& symbol) {
    Name& name = resolve(symbol);
    if (name.used_in < 0) {
        const std::size_t dot = name.text.find('.', 1);
        if (dot != std::string::npos) name.parent = &names_[std::string_view(name.text).substr(0, dot)];
    }
    name.used_in = number_;
    if (name.parent != nullptr && !symbol.name->is_local()) name.parent->used_in = number_;
    Value value = read(name);
    if (!value.known && may_be(Dialect::maxam)) {
        value = read(names_[dotted_name(name.text)]);
    }
    if (!value.known && wants_report()) report_valueless(symbol, name);
    return value;
}

void Pass::report_valueless(const Token& symbol, const Name& name) {
    if (name.defined_in >= number_ - 1) {
        if (valueless_fault_.empty()) {
            valueless_fault_ =
                locate({symbol.column, fmt::format("the value of '{}' depends on itself", symbol.text)});
        }
    } else if (name.is_register) {
        report({symbol.column, fmt::format("the register {} cannot be used here", to_upper(symbol.text))});
    } else if (symbol.name->is_local() && scope_ != nullptr) {
        report({symbol.column, fmt::format("'{}' is not defined under '{}'", symbol.text, scope_->spelling)});
    } else {
        report({symbol.column, fmt::format("'{}' is not defined", symbol.text)});
    }
}

Value Pass::size_of(const Token& structure) {
    const Value size = read(names_[size_name(structure.text)]);
    if (!size.known)
        report({structure.column, fmt::format("'{}' is not a structure or a field", structure.text)});
    return size;
}

bool Pass::is_defined(const Token& symbol) {
    return resolve(symbol).defined_in == number_ || macro_named(symbol) != nullptr;
}

bool Pass::is_used(Name& name) {
    const bool used = name.used_in >= number_ - 1;
    spend(kept_work / 4);
    assumed_uses_.emplace_back(&name, used);
    return used;
}

const Name* Pass::unsettled() const {
    for (const auto& [name, used] : assumed_uses_) {
        if (used != (name->used_in == number_)) return name;
    }
    for (const auto& [name, value] : assumed_values_) {
        if (value != (name->defined_in == number_ ? name->value : Value{})) return name;
    }
    // A second pass tells a name that is defined later, though without a value, from one that never is.
    return number_ == 1 && !assumed_values_.empty() ? assumed_values_.front().first : nullptr;
}

void Pass::define(Name& name, std::string_view spelling, Name::Role role, Value value) {
    if (name.defined_in == number_) {
        if (role == Name::Role::variable && name.role == role) {
            name.value = value;
        } else if (role != Name::Role::constant || name.role != role || name.value != value) {
            report({statement_ != nullptr ? statement_->tokens[0].column : 0,
                    fmt::format("'{}' is already defined, {}", spelling,
                                name.source.line == 0 ? "by -D or by the project's art or [defines]"
                                                      : "at " + workspace_.sources.where(name.source))});
        }
        return;
    }
    name.role = role;
    name.spelling = spelling;
    name.source = statement_ != nullptr ? statement_->source : SourceLine{};
    name.value = value;
    name.defined_in = number_;
    defined_.push_back(&name);
}

void Pass::define(const Token& token, Name::Role role, Value value) {
    if (token.name->is_local() && token.text.size() > 1 && !statement_->is_label) {
        const std::string_view plain = token.text.substr(1);
        if (dialect() == Dialect::maxam) return define(names_[plain], plain, role, value);
        if (!workspace_.options.dialect && names_[plain].used_in >= number_ - 1 &&
            names_[plain].defined_in < 0 && number_ > 1) {
            suspect(dialect_bit(Dialect::maxam));
            return define(names_[dotted_name(plain)], plain, role, value);
        }
    }
    Name& name = resolve(token);
    define(name, &name == token.name ? std::string(token.text) : scope_->spelling + std::string(token.text),
           role, value);
}

void Pass::define_label(const Parts& parts) {
    const Token& label = *parts.label;
    const bool has_operation = parts.keyword != Keyword::none || parts.macro != nullptr;
    if (!statement_->is_label && !has_operation) {
        // A lone word that is indented, and that nothing refers to, is more likely a misspelt instruction.
        const bool may_be_label =
            label.column == 1 || label.name->is_local() || label.name->is_private() || structure_;
        if (parts.operation != nullptr || !(may_be_label || is_used(*label.name))) {
            const bool blames_second = parts.operation != nullptr && parts.operation->name != nullptr &&
                                       !parts.operation->name->is_register && label.column == 1 &&
                                       !parts.operands.empty() && !parts.operands[0].is(",");
            const Token& word = blames_second ? *parts.operation : label;
            fault(word, "'{}' is not an instruction, a directive or a macro defined above", word.text);
        }
    }
    if (structure_) {
        const std::string field(label.text.substr(label.name->is_local() ? 1 : 0));
        const std::string name = structure_->name + "." + field;
        spend(kept_work);
        structure_->fields.push_back({field, structure_->size});
        define(names_[name], name, Name::Role::constant, address());
        return;
    }
    define(label, Name::Role::label, address());
    if (!label.name->is_local() && !label.name->is_private()) scope_ = label.name;
    if (!listed_.empty()) listed_.back().address = address().number;
}

void Pass::assign(const Parts& parts) {
    const Token* name = parts.label;
    Tokens expression = operands_of(parts, 1, 1)[0];
    if (parts.keyword == Keyword::let) {
        if (expression.size() < 3 || !expression[1].is("=")) fault(expression[0], "write LET name = value");
        name = &name_in(expression.first(1));
        expression = expression.subspan(2);
    }
    if (name == nullptr)
        fault(*parts.operation, "{} needs a name before it", to_upper(parts.operation->text));
    const Value value = value_in(expression);
    define(*name, parts.keyword == Keyword::equ ? Name::Role::constant : Name::Role::variable, value);
    if (!listed_.empty()) listed_.back().value = value.number;
}

void Pass::begin_structure(const Parts& parts) {
    if (structure_) fault(*parts.operation, "structures do not nest; write: field ds sizeof(Name)");
    if (parts.operands.size() > 1) {
        fault(parts.operands[1],
              "STRUCT takes only a name; reserve an instance with: label: ds sizeof(Name)");
    }
    const bool named_by_label = parts.label != nullptr && parts.operands.empty();
    const Token& name = named_by_label ? *parts.label : name_in(operands_of(parts, 1, 1)[0]);
    structure_ = Structure{std::string(name.text)};
    structure_source_ = statement_->source;
}

void Pass::end_structure(const Parts& parts) {
    if (!structure_) fault(*parts.operation, "this ENDSTRUCT has no STRUCT");
    Structure& structure = debug_.structures.emplace_back(std::move(*structure_));
    structure_.reset();
    const auto define_size = [&](const std::string& name, int size) {
        define(names_[size_name(name)], name, Name::Role::constant, {size, true});
    };
    int end = structure.size;
    for (auto field = structure.fields.rbegin(); field != structure.fields.rend(); ++field) {
        field->size = end - field->offset;
        end = field->offset;
        define_size(structure.name + "." + field->name, field->size);
    }
    define_size(structure.name, structure.size);
}

void Pass::declare(const Parts& parts) {
    const Operands operands = operands_of(parts, 2, SIZE_MAX);
    spend(spell(parts.operands).size() + kept_work * operands.size());
    Declaration declaration;
    declaration.kind = name_in(operands[0]).name->text;
    declaration.source = statement_->source;
    const Token& name = operands[1][0];
    declaration.name = name.text;
    if (name.kind != Token::Kind::string || operands[1].size() > 1) {
        const Value value = read(resolve(name_in(operands[1])));
        if (value.known) declaration.value = value.number;
    }
    for (const Tokens operand : std::span(operands).subspan(2))
        declaration.properties.push_back(read_property(operand));
    debug_.declarations.push_back(std::move(declaration));
}

Declaration::Property Pass::read_property(Tokens operand) {
    if (operand.size() < 3 || !operand[1].is("=")) fault(operand[0], "expected key=value");
    Declaration::Property property{name_in(operand.first(1)).name->text, {}};
    const Tokens written = operand.subspan(2);
    property.is_list = written.size() > 1 && written.front().is("[") && written.back().is("]");
    for (const Tokens item :
         property.is_list ? split_operands(written.subspan(1, written.size() - 2)) : Operands{written}) {
        if (item.size() == 1 && item[0].kind == Token::Kind::string) {
            property.values.push_back({std::nullopt, std::string(item[0].text)});
        } else if (item.size() == 1 && item[0].name != nullptr && resolve(item[0]).defined_in < number_ - 1 &&
                   read(names_[size_name(item[0].text)]).known) {
            // The name of a structure, which is no symbol.
            read(resolve(item[0]));
            property.values.push_back({std::nullopt, std::string(item[0].text)});
        } else {
            property.values.push_back({value_in(item).number, spell(item)});
        }
    }
    return property;
}

std::vector<Symbol> Pass::symbols() const {
    std::vector<Symbol> symbols;
    for (const Name* name : defined_) {
        if (name->is_private() && !name->text.starts_with(dotted_name(""))) continue;
        const auto kind = name->role == Name::Role::label ? Symbol::Kind::label : Symbol::Kind::constant;
        symbols.push_back({name->spelling, name->value.number, kind, name->source});
    }
    return symbols;
}

}  // namespace cpckit::assembler
