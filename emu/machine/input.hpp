// Everything that can be done to a machine from outside. A list of these, with their times, replays a run.
#pragma once

#include <optional>
#include <variant>

#include "emu/chips/z80_state.hpp"
#include "emu/machine/location.hpp"
#include "emu/media/disc.hpp"

namespace cpckit {

struct KeyInput {
    int key = 0;
    bool down = false;
};

/// Bytes for RAM from `where` upwards through the 128K.
struct PokeInput {
    Location where;
    Bytes values;
};

struct RegistersInput {
    Z80State cpu;
};

/// With no disc, it empties the drive.
struct DiscInput {
    int drive = 0;
    std::optional<Disc> disc;
    bool write_protected = false;
};

/// Off and on again: time starts anew, and media stay inserted.
struct ResetInput {};

struct Input : std::variant<KeyInput, PokeInput, RegistersInput, DiscInput, ResetInput> {
    using variant::variant;
};

}  // namespace cpckit
