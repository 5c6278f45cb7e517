#include "kit/host/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "emu/base/error.hpp"

namespace cpckit {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream open_stream(const Path& path, const char* mode) {
    return {std::fopen(path.c_str(), mode), &std::fclose};
}

[[noreturn]] void fail_with_errno(const Path& path, std::string_view action) {
    fail("{}: cannot {}: {}", path.string(), action, std::strerror(errno));
}

bool write_all(std::FILE* stream, ByteView contents) {
    return (contents.empty() ||
            std::fwrite(contents.data(), 1, contents.size(), stream) == contents.size()) &&
           std::fflush(stream) == 0;
}

Path xdg_folder(const char* variable, const char* below_home) {
    const char* base = std::getenv(variable);
    if (base != nullptr && *base == '/') return Path(base) / "cpckit";
    const char* home = std::getenv("HOME");
    return Path(home != nullptr ? home : "/") / below_home / "cpckit";
}

}  // namespace

Bytes read_file(const Path& path) {
    const Stream stream = open_stream(path, "rb");
    if (!stream) fail_with_errno(path, "read");
    Bytes contents;
    std::array<u8, 65536> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
        if (contents.size() + count > file_size_limit) {
            fail("{}: larger than the limit of {} MB", path.string(), file_size_limit >> 20);
        }
        contents.insert(contents.end(), block.begin(), block.begin() + count);
    }
    if (std::ferror(stream.get()) != 0) fail_with_errno(path, "read");
    return contents;
}

std::string read_text(const Path& path) {
    return std::string(text_of(read_file(path)));
}

void write_file(const Path& path, ByteView contents) {
    if (path == "-") {
        if (!write_all(stdout, contents)) fail_with_errno("standard output", "write");
        return;
    }
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        const Stream device = open_stream(path, "wb");
        if (!device || !write_all(device.get(), contents)) fail_with_errno(path, "write");
        return;
    }
    const Path target = exists ? std::filesystem::canonical(path) : path;
    const Path draft = fmt::format("{}.{}.tmp", target.string(), gettid());
    const Stream stream = open_stream(draft, "wb");
    if (!stream) fail_with_errno(path, "write");
    const int descriptor = fileno(stream.get());
    if ((exists && fchmod(descriptor, old.st_mode & 07777) != 0) || !write_all(stream.get(), contents) ||
        fsync(descriptor) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        unlink(draft.c_str());
        errno = cause;
        fail_with_errno(path, "write");
    }
}

void write_text(const Path& path, std::string_view contents) {
    write_file(path, bytes_of(contents));
}

void make_folder(const Path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) fail("{}: cannot make the folder: {}", path.string(), error.message());
}

Path data_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

Path config_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

}  // namespace cpckit
