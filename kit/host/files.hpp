// The host's files. Every failure is an Error that names the file and the cause.
#pragma once

#include <filesystem>
#include <string>

#include "emu/base/bytes.hpp"

namespace cpckit {

using Path = std::filesystem::path;

/// The largest file that is read, or unpacked from an archive.
inline constexpr std::size_t file_size_limit = std::size_t{64} << 20;

Bytes read_file(const Path& path);
std::string read_text(const Path& path);

/// Replaces the file in one step, keeping its permissions and any symbolic link to it: after a crash or a
/// failure the file is whole, old or new. "-" is standard output.
void write_file(const Path& path, ByteView contents);
void write_text(const Path& path, std::string_view contents);

/// With any missing folders above it. It may exist already.
void make_folder(const Path& path);

/// cpckit's own XDG folders. They may not exist yet.
Path data_folder();
Path config_folder();

}  // namespace cpckit
