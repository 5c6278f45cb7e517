// What a disc controller reads after a data mark, however far it goes on. Copy protections read past the
// end of a sector: through its CRC, the gap and the sectors that follow, often out of step with their bits.
#pragma once

#include "emu/media/disc.hpp"

namespace cpckit {

/// Fills `bytes`, starting `from` bytes after the mark. `reading` chooses among a weak sector's readings.
void read_data_field(const Track& track, int sector, unsigned reading, int from, std::span<u8> bytes);

}  // namespace cpckit
