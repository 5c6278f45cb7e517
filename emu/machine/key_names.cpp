#include "emu/machine/key_names.hpp"

#include <array>
#include <charconv>
#include <string>

#include "emu/base/text.hpp"

namespace cpckit {
namespace {

// clang-format off
constexpr std::array<std::string_view, key_count> key_names = {
    "up",     "right",    "down",     "f9",        "f6",        "f3",    "enter",     "fdot",
    "left",   "copy",     "f7",       "f8",        "f5",        "f1",    "f2",        "f0",
    "clr",    "[",        "return",   "]",         "f4",        "shift", "\\",        "control",
    "^",      "-",        "@",        "p",         ";",         ":",     "/",         ".",
    "digit0", "digit9",   "o",        "i",         "l",         "k",     "m",         "comma",
    "digit8", "digit7",   "u",        "y",         "h",         "j",     "n",         "space",
    "digit6", "digit5",   "r",        "t",         "g",         "f",     "b",         "v",
    "digit4", "digit3",   "e",        "w",         "s",         "d",     "c",         "x",
    "digit1", "digit2",   "esc",      "q",         "tab",       "a",     "caps-lock", "z",
    "joy-up", "joy-down", "joy-left", "joy-right", "fire",      "fire2", "fire3",     "del",
};

constexpr std::pair<std::string_view, int> other_key_names[] = {
    {"ctrl", keys::control},        {"escape", keys::escape},       {"delete", keys::del},
    {"backspace", keys::del},       {"caps", keys::caps_lock},      {"fire1", keys::joy_fire},
    {"joy-fire", keys::joy_fire},   {"joy-fire1", keys::joy_fire},  {"joy-fire2", keys::joy_fire2},
    {"joy-fire3", keys::joy_fire3}, {"cursor-up", keys::up},        {"cursor-down", keys::down},
    {"cursor-left", keys::left},    {"cursor-right", keys::right},  {" ", keys::space},
    {"f.", 7},                      {"left-bracket", 17},           {"right-bracket", 19},
    {"backslash", 22},              {"caret", 24},                  {"minus", 25},
    {"at", 26},                     {"semicolon", 28},              {"colon", 29},
    {"slash", 30},                  {"dot", 31},                    {"period", 31},
    {",", 39},
};
// clang-format on

/// So that joy-up, JOY_UP and JoyUp are one name.
std::string plain_key_name(std::string_view name) {
    std::string plain = to_lower(name);
    if (plain.size() > 1) std::erase_if(plain, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return plain;
}

}  // namespace

std::optional<int> key_from_name(std::string_view name) {
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    if (error == std::errc() && end == name.data() + name.size()) {
        return number >= 0 && number < key_count ? std::optional(number) : std::nullopt;
    }
    const std::string wanted = plain_key_name(name);
    for (int key = 0; key < key_count; ++key) {
        if (plain_key_name(key_names[key]) == wanted) return key;
    }
    for (const auto& [other, key] : other_key_names) {
        if (plain_key_name(other) == wanted) return key;
    }
    return std::nullopt;
}

std::string_view key_name(int key) {
    return key >= 0 && key < key_count ? key_names[key] : std::string_view();
}

}  // namespace cpckit
