#include "kit/amsdos/header.hpp"

#include <algorithm>
#include <numeric>

#include "emu/base/error.hpp"

namespace cpckit::amsdos {
namespace {

namespace at {
constexpr std::size_t user = 0;
constexpr std::size_t name = 1;
constexpr std::size_t type = 18;
constexpr std::size_t load = 21;
constexpr std::size_t logical_length = 24;
constexpr std::size_t entry = 26;
constexpr std::size_t length = 64;
constexpr std::size_t checksum = 67;
}  // namespace at

unsigned header_sum(ByteView file) {
    return std::accumulate(file.begin(), file.begin() + at::checksum, 0U);
}

}  // namespace

std::string Header::describe_type() const {
    constexpr std::array<const char*, 4> contents{"BASIC", "binary", "screen", "ASCII"};
    const std::size_t index = (static_cast<u8>(type) >> 1) & 7;
    if (index >= contents.size()) return fmt::format("type {}", static_cast<int>(type));
    return fmt::format("{}{}", is_protected() ? "protected " : "", contents[index]);
}

std::optional<Header> read_header(ByteView file) {
    if (file.size() < header_size) return std::nullopt;
    const unsigned sum = header_sum(file);
    if (sum == 0 || sum != word_at(file, at::checksum)) return std::nullopt;
    // Some tools fill in only one of the two lengths.
    const u32 length = word_at(file, at::length) | file[at::length + 2] << 16;
    return Header{FileType{file[at::type]}, word_at(file, at::load), word_at(file, at::entry),
                  std::max<u32>(length, word_at(file, at::logical_length))};
}

Bytes with_header(const Name& name, const Header& header, ByteView data) {
    if (data.size() >> 24 != 0) fail("{} bytes are too many for an AMSDOS header", data.size());
    const auto length = static_cast<unsigned>(data.size());
    Bytes file(header_size + data.size());
    file[at::user] = name.user;
    std::ranges::copy(name.characters, file.begin() + at::name);
    file[at::type] = static_cast<u8>(header.type);
    set_word_at(file, at::load, header.load);
    set_word_at(file, at::logical_length, length);
    set_word_at(file, at::entry, header.entry);
    set_word_at(file, at::length, length);
    file[at::length + 2] = low_byte(length >> 16);
    set_word_at(file, at::checksum, header_sum(file));
    std::ranges::copy(data, file.begin() + header_size);
    return file;
}

ByteView without_header(ByteView file) {
    const auto header = read_header(file);
    if (!header) return file;
    return file.subspan(header_size, std::min<std::size_t>(header->length, file.size() - header_size));
}

}  // namespace cpckit::amsdos
