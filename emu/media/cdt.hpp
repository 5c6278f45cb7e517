// Tape images in the CDT format, which is TZX 1.20 by another name. Generalised data blocks and the
// Commodore 64's blocks, which CPC tapes do not use, are refused.
#pragma once

#include "emu/media/tape.hpp"

namespace cpckit {

bool is_cdt(ByteView file);

/// Loops, jumps and calls are played out. A "stop the tape" block is passed over: the CPC has the motor.
Tape read_cdt(ByteView file);

/// As direct recordings at 44.1 kHz, with a pause for each silence.
Bytes write_cdt(const Tape& tape);

}  // namespace cpckit
