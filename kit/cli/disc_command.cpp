// cpckit disc: make disc images, and move files in and out of them.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>
#include <set>

#include "emu/base/error.hpp"
#include "emu/media/dsk.hpp"
#include "kit/amsdos/transfer.hpp"
#include "kit/cli/commands.hpp"
#include "kit/host/files.hpp"

namespace cpckit::cli {
namespace {

using amsdos::FileInfo;
using amsdos::FileSystem;
using amsdos::Name;

struct DiscOptions {
    std::string disc;
    std::vector<std::string> names;
    std::string output;
    std::string format = "data";
    std::string stored_name;
    std::optional<int> load;
    std::optional<int> entry;
    int user = 0;
    int tracks = 0;
    bool raw = false;
    bool text = false;
    bool binary = false;
    bool read_only = false;
    bool hidden = false;
    bool force = false;
    bool json = false;
};

Disc open_disc(const std::string& path) {
    const Bytes file = read_file(path);
    return naming(path, [&] { return read_dsk(file); });
}

FileSystem open_file_system(const std::string& path) {
    const Disc disc = open_disc(path);
    return naming(path, [&] { return FileSystem(disc); });
}

std::vector<FileInfo> matching_files(const FileSystem& system, const std::string& text) {
    const Name pattern = Name::parse(text);
    std::vector<FileInfo> files = system.files();
    std::erase_if(files, [&](const FileInfo& file) { return !file.name.matches(pattern); });
    if (files.empty()) fail("there is no {} on the disc; `cpckit disc ls` lists what is", text);
    return files;
}

std::optional<u16> disc_address(std::optional<int> value, std::string_view option) {
    if (!value) return std::nullopt;
    if (*value < 0 || *value > 0xFFFF) fail("{} must be from 0 to &FFFF", option);
    return static_cast<u16>(*value);
}

void disc_new(const DiscOptions& options) {
    if (!options.force && std::filesystem::exists(options.disc) && !std::filesystem::is_empty(options.disc)) {
        fail("{} already exists; --force replaces it with a blank disc", options.disc);
    }
    write_file(options.disc, write_dsk(amsdos::blank_disc(amsdos::layout_named(options.format))));
}

void disc_ls(const DiscOptions& options) {
    const FileSystem system = open_file_system(options.disc);
    for (const FileInfo& file : system.files()) {
        const auto header = system.header(file.name);
        fmt::print("{:<15} {:>4}K {:>7}  {}\n", file.name.text(), file.kilobytes,
                   header ? header->length : file.size, header ? header->describe_type() : "no header");
    }
    fmt::print("{}K free\n", system.free_kilobytes());
}

void disc_get(const DiscOptions& options) {
    const FileSystem system = open_file_system(options.disc);
    for (const std::string& text : options.names) {
        for (const FileInfo& file : matching_files(system, text)) {
            const Bytes stored = system.read(file.name);
            write_file(options.output.empty() ? file.name.host_name() : options.output,
                       options.raw ? stored : amsdos::export_file(stored));
        }
    }
}

void disc_put(const DiscOptions& options) {
    FileSystem system = open_file_system(options.disc);
    amsdos::ImportOptions how{amsdos::Form::automatic, disc_address(options.load, "--load"),
                              disc_address(options.entry, "--entry")};
    if (options.raw) how.form = amsdos::Form::raw;
    for (const std::string& path : options.names) {
        const Name name = options.stored_name.empty() ? Name::from_host(Path(path).filename().string())
                                                      : Name::parse(options.stored_name);
        const Bytes stored = amsdos::import_file(name, read_file(path), how);
        naming(options.disc, [&] { system.write(name, stored, {options.read_only, options.hidden}); });
    }
    write_file(options.disc, write_dsk(system.disc()));
}

void disc_rm(const DiscOptions& options) {
    FileSystem system = open_file_system(options.disc);
    for (const std::string& text : options.names) {
        for (const FileInfo& file : matching_files(system, text)) system.remove(file.name);
    }
    write_file(options.disc, write_dsk(system.disc()));
}

void disc_info(const DiscOptions& options) {
    const Disc disc = open_disc(options.disc);
    const amsdos::Layout* layout = amsdos::detect_layout(disc);
    fmt::print("{} tracks, {} sides, format {}\n", disc.cylinders(), disc.sides(),
               layout ? layout->name : "unknown");
}

}  // namespace

Command disc_command() {
    const auto o = std::make_shared<DiscOptions>();
    const auto subcommand = [&](const char* name, const char* summary, void (*run)(const DiscOptions&),
                                std::vector<Option> options) {
        options.insert(options.begin(), {"DISC", "", "The disc image.", &o->disc, true});
        return Command{name, summary, std::move(options), [o, run] {
                           run(*o);
                           return exit_done;
                       }};
    };
    return {
        "disc",
        "Make disc images, and move files in and out of them.",
        {},
        {},
        {subcommand("new", "Make a blank disc.", disc_new,
                    {{"--format", "NAME", "data (the default), system, ibm and others.", &o->format},
                     {"-f,--force", "", "Replace an existing file.", &o->force}}),
         subcommand("ls", "List the files.", disc_ls, {}),
         subcommand("get", "Copy files out.", disc_get,
                    {{"NAME", "", "Files on the disc.", &o->names, true},
                     {"-o,--output", "FILE", "Where to write.", &o->output},
                     {"--raw", "", "Keep the header.", &o->raw}}),
         subcommand("put", "Copy files in.", disc_put,
                    {{"FILE", "", "Files on the host.", &o->names, true},
                     {"--raw", "", "Add no header.", &o->raw},
                     {"--name", "NAME", "The name on the disc.", &o->stored_name},
                     {"--load", "ADDRESS", "Where a binary loads.", &o->load},
                     {"--entry", "ADDRESS", "Where a binary starts.", &o->entry}}),
         subcommand("rm", "Remove files.", disc_rm, {{"NAME", "", "Files on the disc.", &o->names, true}}),
         subcommand("info", "Describe the disc.", disc_info, {})}};
}

}  // namespace cpckit::cli
