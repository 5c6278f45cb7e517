// The µPD765's execution phase: the commands that read and write the disc's surface.
#include <algorithm>

#include "emu/chips/fdc.hpp"
#include "emu/media/track_layout.hpp"
#include "emu/media/track_reading.hpp"

namespace cpckit {
namespace {

constexpr Cycles byte_time = Micros(32);

// Measured: from a command to its execution phase, beside the loading of the head; from a sector's last
// byte to the end of that phase; and from there to the result.
constexpr Cycles set_up_time = Micros(298);
constexpr Cycles sector_wind_down = Micros(153);
constexpr Cycles result_delay = Micros(20);

// A command's first byte.
constexpr u8 multi_track_bit = 0x80;
constexpr u8 mfm_bit = 0x40;
constexpr u8 skip_bit = 0x20;

// Where its parameters are. A scan has its step in place of the data length.
constexpr int end_of_track_at = 6;
constexpr int data_length_at = 8;
constexpr int format_size_at = 2;
constexpr int format_count_at = 3;
constexpr int format_gap_at = 4;
constexpr int format_filler_at = 5;

constexpr int id_length = 4;

bool is_scan(FdcCommand command) {
    return command >= FdcCommand::scan_equal;
}

bool is_write(FdcCommand command) {
    return command == FdcCommand::write_data || command == FdcCommand::write_deleted;
}

bool takes_bytes(FdcCommand command) {
    return is_write(command) || is_scan(command) || command == FdcCommand::format;
}

i64 next_index_hole(i64 from, int track_length) {
    return (from / track_length + 1) * track_length;
}

}  // namespace

void Fdc::start_execution() {
    s_.head = s_.command[1] >> 2 & 1;
    s_.st1 = s_.st2 = s_.sectors_done = 0;
    if (command() != FdcCommand::read_id && command() != FdcCommand::format) {
        s_.id = {s_.command[2], s_.command[3], s_.command[4], s_.command[5]};
    }
    if (!ready(unit())) return end_execution(st0::abnormal | st0::not_ready);
    if ((is_write(command()) || command() == FdcCommand::format) && drives_.write_protected(unit())) {
        s_.st1 = st1::not_writable;
        return end_execution(st0::abnormal);
    }
    const int load_ticks = s_.now < s_.head_loaded_until ? 0 : (s_.head_load_time + 127) % 128 * 2 + 1;
    enter(Stage::loading_head, msr::busy, s_.now + set_up_time + load_ticks * tick);
}

void Fdc::start_work() {
    s_.head_loaded_until = never;
    const i64 here = s_.now / byte_time + 1;
    if (command() == FdcCommand::read_track) return search(next_index_hole(here, lay_out(track()).length));
    if (command() != FdcCommand::format) return search(here);

    if (!ready(unit())) return end_execution(st0::abnormal | st0::not_ready);
    s_.field_start = next_index_hole(here, mfm::track_length);
    s_.bytes_done = -1;
    await(Stage::formatting, s_.field_start * byte_time);
}

/// Looks ahead for the ID that will stop the search, which otherwise ends at the second index hole.
void Fdc::search(i64 from) {
    if (!ready(unit())) return end_execution(st0::abnormal | st0::not_ready);
    const Track& surface = track();
    const TrackLayout layout = lay_out(surface);
    const bool readable = (s_.command[0] & mfm_bit) != 0 && surface.recording_mode != mfm::fm_recording;
    const auto wanted = [&](const Sector& sector) {
        if (command() == FdcCommand::read_id) return !has_bad_id(sector);
        return command() == FdcCommand::read_track || sector.id == s_.id;
    };

    s_.sector = -1;
    i64 found = next_index_hole(from, layout.length) + layout.length;
    for (int i = 0; readable && i < std::ssize(surface.sectors); ++i) {
        const i64 wait = ((layout.places[i] - from) % layout.length + layout.length) % layout.length;
        if (from + wait + mfm::id_field >= found || !wanted(surface.sectors[i])) continue;
        s_.sector = i;
        s_.field_start = from + wait + mfm::id_to_data;
        found = from + wait + mfm::id_field;
    }
    await(Stage::searching, found * byte_time);
}

void Fdc::found_sector() {
    const Track& surface = track();
    if (s_.sector < 0 || s_.sector >= std::ssize(surface.sectors)) {
        const bool saw_ids = !surface.sectors.empty() && (s_.command[0] & mfm_bit) != 0 &&
                             surface.recording_mode != mfm::fm_recording;
        s_.st1 |= saw_ids ? st1::no_data : st1::missing_address_mark;
        for (const Sector& sector : surface.sectors) {
            if (!saw_ids || command() == FdcCommand::read_id || sector.id.c == s_.id.c) continue;
            s_.st2 |= sector.id.c == 0xFF ? st2::bad_cylinder : st2::wrong_cylinder;
        }
        return end_execution(st0::abnormal);
    }

    const Sector& sector = surface.sectors[s_.sector];
    if (command() == FdcCommand::read_id) {
        s_.id = sector.id;
        return end_execution(0);
    }
    if (sector.id != s_.id) s_.st1 |= st1::no_data;
    if (has_bad_id(sector)) {
        s_.st1 |= st1::data_error;
        if (command() != FdcCommand::read_track) return end_execution(st0::abnormal);
    }
    if (lacks_data(sector) && !is_write(command())) {
        s_.st1 |= st1::missing_address_mark;
        s_.st2 |= st2::missing_data_mark;
        return end_execution(st0::abnormal);
    }
    if (has_other_mark(sector)) {
        s_.st2 |= st2::control_mark;
        if ((s_.command[0] & skip_bit) != 0) return next_sector();
    }

    s_.bytes_done = 0;
    if (is_scan(command())) s_.st2 = (s_.st2 & st2::control_mark) | st2::scan_hit;
    const bool taking = takes_bytes(command());
    await(Stage::transferring, (s_.field_start + (taking ? 0 : 1)) * byte_time,
          taking && transfer_length() > 0);
}

bool Fdc::has_other_mark(const Sector& sector) const {
    if (is_write(command()) || command() == FdcCommand::read_track) return false;
    return is_deleted(sector) != (command() == FdcCommand::read_deleted);
}

int Fdc::field_length() const {
    return sector_size(s_.id.n);
}

std::span<u8> Fdc::field_in_buffer() {
    return std::span(s_.buffer).first(std::min<std::size_t>(field_length(), s_.buffer.size()));
}

int Fdc::transfer_length() const {
    if (s_.id.n != 0 || is_scan(command())) return field_length();
    return std::min<int>(s_.command[data_length_at], field_length());
}

/// After an overrun the chip asks for no more but works on to the sector's end, writing whatever its data
/// register holds. It never notices that the last byte was missed (both measured).
void Fdc::transfer_byte() {
    const Track& surface = track();
    if (s_.sector >= std::ssize(surface.sectors)) return end_execution(st0::ready_changed);
    const int index = s_.bytes_done++;
    const bool taking = takes_bytes(command());
    const bool unanswered = (s_.status & msr::request) != 0 || s_.dma;
    if (unanswered && index + (taking ? 1 : 0) < transfer_length()) s_.st1 |= st1::overrun;

    if (is_write(command())) {
        if (index < std::ssize(s_.buffer)) s_.buffer[index] = index < transfer_length() ? s_.data : 0;
    } else if (index < transfer_length()) {
        const std::size_t at = index % s_.buffer.size();
        if (at == 0) read_data_field(surface, s_.sector, s_.weak_reads, index, field_in_buffer());
        const u8 on_disc = s_.buffer[at];
        if (taking) compare(on_disc, s_.data);
        if (!taking) s_.data = on_disc;
    }

    const bool request = (s_.st1 & st1::overrun) == 0 && index + (taking ? 1 : 0) < transfer_length();
    if (s_.bytes_done < field_length()) return await(Stage::transferring, s_.now + byte_time, request);
    await(Stage::ending_sector, (s_.field_start + field_length()) * byte_time + sector_wind_down, request);
}

/// The first bytes that differ decide; &FF on either side matches anything.
void Fdc::compare(u8 on_disc, u8 from_cpu) {
    if (on_disc == from_cpu || on_disc == 0xFF || from_cpu == 0xFF || (s_.st2 & st2::scan_hit) == 0) return;
    s_.st2 &= ~st2::scan_hit;
    const FdcCommand satisfied =
        on_disc < from_cpu ? FdcCommand::scan_low_or_equal : FdcCommand::scan_high_or_equal;
    if (command() != satisfied) s_.st2 |= st2::scan_not_satisfied;
}

void Fdc::end_sector() {
    const Track& surface = track();
    if (s_.sector >= std::ssize(surface.sectors)) return end_execution(st0::ready_changed);
    if (is_write(command())) {
        const bool deleted = command() == FdcCommand::write_deleted;
        drives_.replace_track(unit(), s_.head,
                              with_sector_written(surface, s_.sector, field_in_buffer(), deleted));
        return s_.st1 != 0 ? end_execution(st0::abnormal) : next_sector();
    }

    const Sector& sector = surface.sectors[s_.sector];
    if (reading_count(sector) > 1) ++s_.weak_reads;
    // A CRC error hides an overrun; and a 6128 reports one for any read in DMA mode (both measured).
    if (has_bad_data(sector) || sector_size(sector.id.n) != field_length() || s_.dma) {
        s_.st1 |= st1::data_error;
        s_.st2 |= st2::data_error_in_data;
        if (command() != FdcCommand::read_track) {
            s_.st1 &= ~st1::overrun;
            return end_execution(st0::abnormal);
        }
    }
    if ((s_.st1 & st1::overrun) != 0) return end_execution(st0::abnormal);
    const bool scan_satisfied = is_scan(command()) && (s_.st2 & st2::scan_not_satisfied) == 0;
    if (scan_satisfied || has_other_mark(sector)) return end_execution(0);
    next_sector();
}

/// With no terminal count to stop it, every good transfer ends by running off the end of the cylinder.
void Fdc::next_sector() {
    const bool whole_track = command() == FdcCommand::read_track;
    if ((whole_track ? ++s_.sectors_done : s_.id.r) != s_.command[end_of_track_at]) {
        s_.id.r += is_scan(command()) ? s_.command[data_length_at] : 1;
    } else if (!whole_track && (s_.command[0] & multi_track_bit) != 0 && s_.head == 0) {
        s_.head = 1;
        s_.id.h ^= 1;
        s_.id.r = 1;
    } else if (is_scan(command())) {
        s_.st2 = (s_.st2 & st2::control_mark) | st2::scan_not_satisfied;
        return end_execution(0);
    } else {
        s_.st1 |= st1::end_of_cylinder;
        return end_execution(st0::abnormal);
    }
    search(s_.now / byte_time + 1);
}

/// Runs at the index hole, and then as each byte of each ID is due.
void Fdc::format_byte() {
    const u8 size_code = s_.command[format_size_at];
    const u8 gap3 = s_.command[format_gap_at];
    const int count = s_.command[format_count_at];
    if (s_.bytes_done >= 0) {
        if ((s_.status & msr::request) != 0 || s_.dma) {
            s_.st1 |= st1::overrun;
            return end_format();
        }
        s_.buffer[s_.bytes_done] = s_.data;
    }
    const int next = ++s_.bytes_done;
    if (next == count * id_length) {
        const i64 end = s_.field_start + i64{turns_to_format(count, size_code, gap3)} * mfm::track_length;
        return await(Stage::ending_format, end * byte_time);
    }
    const int pitch = mfm::sector_overhead + sector_size(size_code) + gap3;
    const i64 due =
        s_.field_start + mfm::first_place + next / id_length * pitch + mfm::mark + next % id_length;
    await(Stage::formatting, due * byte_time, true);
}

void Fdc::end_format() {
    std::vector<SectorId> ids;
    for (int at = 0; at + id_length <= s_.bytes_done; at += id_length) {
        s_.id = ids.emplace_back(
            SectorId{s_.buffer[at], s_.buffer[at + 1], s_.buffer[at + 2], s_.buffer[at + 3]});
    }
    Track formatted = formatted_track(ids, s_.command[format_size_at], s_.command[format_gap_at],
                                      s_.command[format_filler_at]);
    if ((s_.command[0] & mfm_bit) == 0) formatted.recording_mode = mfm::fm_recording;
    drives_.replace_track(unit(), s_.head, std::move(formatted));
    end_execution(s_.st1 != 0 ? st0::abnormal : 0);
}

void Fdc::end_execution(u8 st0) {
    if (s_.head_loaded_until == never) {
        s_.head_loaded_until = s_.now + ((s_.head_unload_time + 15) % 16 + 1) * 16 * tick;
    }
    s_.result[0] = low_byte(st0 | s_.head << 2 | unit());
    enter(Stage::ending, msr::busy | msr::to_cpu, s_.now + result_delay);
}

/// In DMA mode the status shows neither requests nor the execution phase, except Read ID's (measured).
void Fdc::await(Stage stage, Cycles next_event, bool request) {
    u8 status = msr::busy;
    if (!s_.dma || command() == FdcCommand::read_id) {
        status |= msr::execution | (takes_bytes(command()) ? 0 : msr::to_cpu) | (request ? msr::request : 0);
    }
    enter(stage, status, next_event);
}

}  // namespace cpckit
