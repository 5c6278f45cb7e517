// A run as a file: every input since power-on, with the media, and what the run came to.
#pragma once

#include "kit/debugger/debugger.hpp"

namespace cpckit::debugger {

struct Recording {
    struct RomRecord {
        u32 crc = 0;
        std::string origin;
        /// Empty for Amstrad's ROMs. The built-in ones are stored because they change between releases.
        Bytes image;
    };

    std::array<RomRecord, 3> roms;
    int crtc_type = 1;
    std::vector<TimedInput> inputs;
    Cycles end{};
    /// Of all RAM at the end.
    u32 ram_crc = 0;
};

/// From the last power-on to the present moment.
Recording take_recording(Debugger& debugger);

/// Ejects the user's discs, switches the machine on with the recording's ROMs and media, and makes the
/// recording its future. Throws, changing nothing, if it needs ROMs that are not at hand.
void play_recording(Debugger& debugger, const Recording& recording);

/// By its name, which ends in .cpcrec.
bool is_recording(const Path& path);
/// Reads it, takes up any debug information beside it, and plays it.
Recording open_recording(Debugger& debugger, const Path& path);

/// Whether the machine has come to what the recording came to.
bool ends_alike(const Machine& machine, const Recording& recording);

std::string write_recording(const Recording& recording);
Recording read_recording(std::string_view json);

}  // namespace cpckit::debugger
