// ASCII text, as the CPC and its tools understand it. Nothing here depends on the host's locale.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cpckit {

constexpr char to_upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

constexpr char to_lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Without spaces, tabs and line ends at either end.
std::string_view trim(std::string_view text);

/// The lines of a text file. CR LF, LF and CR each end one line; a byte-order mark is dropped.
std::vector<std::string_view> split_lines(std::string_view text);

std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace cpckit
