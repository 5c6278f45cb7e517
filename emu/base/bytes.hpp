// Bytes, and the little-endian words that the Z80 and every CPC file format use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace cpckit {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i64 = std::int64_t;

using Bytes = std::vector<u8>;
using ByteView = std::span<const u8>;

constexpr u8 low_byte(unsigned word) {
    return static_cast<u8>(word);
}

constexpr u8 high_byte(unsigned word) {
    return static_cast<u8>(word >> 8);
}

constexpr u16 make_word(u8 low, u8 high) {
    return static_cast<u16>(low | high << 8);
}

/// The caller has checked that both bytes are there.
constexpr u16 word_at(ByteView bytes, std::size_t offset) {
    return make_word(bytes[offset], bytes[offset + 1]);
}

constexpr void set_word_at(std::span<u8> bytes, std::size_t offset, unsigned word) {
    bytes[offset] = low_byte(word);
    bytes[offset + 1] = high_byte(word);
}

inline ByteView bytes_of(std::string_view text) {
    return {reinterpret_cast<const u8*>(text.data()), text.size()};
}

inline std::string_view text_of(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace cpckit
