// Little-endian numbers of any width, as file formats store lengths.
#pragma once

#include "emu/base/bytes.hpp"

namespace cpckit {

/// The caller has checked that the bytes are there.
constexpr u64 number_at(ByteView bytes, std::size_t offset, std::size_t size) {
    u64 number = 0;
    for (std::size_t i = 0; i < size; ++i) number |= u64{bytes[offset + i]} << 8 * i;
    return number;
}

inline void append_number(Bytes& bytes, u64 number, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<u8>(number >> 8 * i));
}

}  // namespace cpckit
