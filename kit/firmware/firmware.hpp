// Finding the ROMs that a machine runs.
#pragma once

#include <string>

#include "emu/machine/rom_set.hpp"

namespace cpckit {

struct Firmware {
    /// For people: "built-in", "Amstrad (English)".
    std::string name;
    RomSet roms;
    bool builtin_os = false;
    bool builtin_basic = false;
};

Firmware builtin_firmware();

/// As `--firmware` takes it: "builtin"; a folder, archive or file of ROMs; or empty, for the installed set
/// if there is one and the built-in set otherwise.
Firmware choose_firmware(const std::string& choice);

}  // namespace cpckit
