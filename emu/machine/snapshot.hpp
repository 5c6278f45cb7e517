// Between a machine and an SNA snapshot. To load one, apply a SnapshotInput (input.hpp).
#pragma once

#include <string>

#include "emu/machine/machine.hpp"
#include "emu/media/sna.hpp"

namespace cpckit {

/// In version 3, with the CRCs of the machine's ROMs. The format has no place for media, nor for a disc
/// command in progress.
Snapshot take_snapshot(const Machine& machine);

/// Throws an Error that says what the snapshot needs, if that is a CPC Plus or more than 128K.
void check_snapshot_fits(const Snapshot& snapshot);

/// Sets a state that has just been reset. The CRTC keeps its type.
void apply_snapshot(const Snapshot& snapshot, MachineState& state);

/// Why the snapshot may not run properly on this machine, and what it needs: other ROMs, or another CRTC.
/// Empty if no reason is known.
std::string snapshot_warning(const Snapshot& snapshot, const Machine& machine);

}  // namespace cpckit
