#include "emu/media/track_layout.hpp"

#include <algorithm>
#include <array>

namespace cpckit {
namespace {

constexpr u8 gap_byte = 0x4E;
constexpr u8 mark_prefix = 0xA1;
constexpr u8 id_mark = 0xFE;
constexpr u8 data_mark = 0xFB;
constexpr u8 deleted_data_mark = 0xF8;

/// Drives turn up to 1.5% slowly, and formats exist that count on it.
constexpr int speed_tolerance = 94;

u16 crc_ccitt(ByteView bytes, u16 crc = 0xFFFF) {
    for (const u8 byte : bytes) {
        crc ^= static_cast<u16>(byte << 8);
        for (int bit = 0; bit < 8; ++bit)
            crc = static_cast<u16>(crc << 1 ^ ((crc & 0x8000) != 0 ? 0x1021 : 0));
    }
    return crc;
}

int data_field_length(const Sector& sector) {
    return std::min(static_cast<int>(sector.data.size()), sector_size(sector.id.n));
}

bool has_measured_places(const Track& track) {
    int earliest = 1;
    for (const Sector& sector : track.sectors) {
        if (sector.position < earliest) return false;
        earliest = sector.position + mfm::id_field;
    }
    return !track.sectors.empty();
}

/// `offset` counts from the sector's place, and is negative in the sync bytes before it.
u8 byte_of_sector(const Sector& sector, int offset) {
    if (offset < 0) return 0;
    const auto crc_byte = [](u16 crc, bool bad, int index) {
        return static_cast<u8>((index == 0 ? high_byte(crc) : low_byte(crc)) ^ (bad ? 0xFF : 0));
    };
    const auto& [c, h, r, n] = sector.id;
    const std::array<u8, 8> id = {mark_prefix, mark_prefix, mark_prefix, id_mark, c, h, r, n};
    if (offset < 8) return id[offset];
    if (offset < mfm::id_field) return crc_byte(crc_ccitt(id), has_bad_id(sector), offset - 8);
    if (lacks_data(sector) || offset < mfm::id_to_data - mfm::mark - mfm::sync) return gap_byte;
    if (offset < mfm::id_to_data - mfm::mark) return 0;

    const std::array<u8, 4> mark = {mark_prefix, mark_prefix, mark_prefix,
                                    is_deleted(sector) ? deleted_data_mark : data_mark};
    const int index = offset - mfm::id_to_data;
    if (index < 0) return mark[index + mfm::mark];
    const ByteView data = ByteView(sector.data).first(sector.data.size() / reading_count(sector));
    if (index < std::ssize(data)) return data[index];
    const int length = data_field_length(sector);
    if (index >= length + mfm::crc) return gap_byte;
    // A field shorter than its ID says was formatted so, and has the right CRC for its own length.
    const bool bad = has_bad_data(sector) && length == sector_size(n);
    return crc_byte(crc_ccitt(data.first(length), crc_ccitt(mark)), bad, index - length);
}

/// Records the places only if the sectors would otherwise be taken to lie elsewhere.
void keep_places(Track& track, const std::vector<int>& places) {
    for (Sector& sector : track.sectors) sector.position = 0;
    if (lay_out(track).places == places) return;
    for (std::size_t i = 0; i < places.size(); ++i) track.sectors[i].position = static_cast<u16>(places[i]);
}

}  // namespace

int reading_count(const Sector& sector) {
    const int stored = static_cast<int>(sector.data.size());
    const int size = sector_size(sector.id.n);
    return has_bad_data(sector) && stored > size && stored % size == 0 ? stored / size : 1;
}

TrackLayout lay_out(const Track& track) {
    TrackLayout layout;
    if (has_measured_places(track)) {
        for (const Sector& sector : track.sectors) layout.places.push_back(sector.position);
        layout.length = std::max(layout.length, layout.places.back() + mfm::id_field);
        return layout;
    }
    const int count = static_cast<int>(track.sectors.size());
    if (count == 0) return layout;

    // A field with a CRC error may run on over its neighbours, so it need not have room for all its bytes.
    int longest_bad_field = sector_size(8);
    const auto room = [&](const Sector& sector) {
        const int length = data_field_length(sector);
        return mfm::sector_overhead + (has_bad_data(sector) ? std::min(length, longest_bad_field) : length);
    };
    const auto spare = [&] {
        int left = mfm::track_length - (mfm::first_place - mfm::sync);
        for (const Sector& sector : track.sectors) left -= room(sector);
        return left;
    };
    while (spare() < count && longest_bad_field > 0) longest_bad_field /= 2;
    const int gap3 = std::max(1, std::min<int>(track.gap3, spare() / count));

    int place = mfm::first_place;
    for (const Sector& sector : track.sectors) {
        layout.places.push_back(place);
        place += room(sector) + gap3;
    }
    layout.length = std::max(layout.length, place - mfm::first_place);
    return layout;
}

u8 byte_after_data_mark(const Track& track, int sector, int offset, unsigned reading) {
    const Sector& own = track.sectors[sector];
    const int readings = reading_count(own);
    const int stored = static_cast<int>(own.data.size()) / readings;
    if (offset < stored) return own.data[reading % readings * stored + offset];

    const TrackLayout layout = lay_out(track);
    const int at = (layout.places[sector] + mfm::id_to_data + offset) % layout.length;
    const auto next = std::ranges::upper_bound(layout.places, at + mfm::sync);
    if (next == layout.places.begin()) {
        return byte_of_sector(track.sectors.back(), at + layout.length - layout.places.back());
    }
    const auto index = next - layout.places.begin() - 1;
    return byte_of_sector(track.sectors[index], at - layout.places[index]);
}

Track with_sector_written(const Track& track, int sector, ByteView data, bool deleted) {
    Track written = track;
    Sector& target = written.sectors[sector];
    const bool grows = std::ssize(data) > data_field_length(target);
    target.data.assign(data.begin(), data.end());
    target.st1 = 0;
    target.st2 = deleted ? st2::control_mark : 0;
    if (!grows) return written;

    const TrackLayout layout = lay_out(track);
    const int start = layout.places[sector] + mfm::id_to_data;
    std::vector<Sector> survivors;
    std::vector<int> places;
    for (std::size_t i = 0; i < layout.places.size(); ++i) {
        const int distance = (layout.places[i] - start + 2 * layout.length) % layout.length;
        if (distance < std::ssize(data) + mfm::crc) continue;
        survivors.push_back(std::move(written.sectors[i]));
        places.push_back(layout.places[i]);
    }
    written.sectors = std::move(survivors);
    keep_places(written, places);
    return written;
}

int turns_to_format(int sector_count, u8 size_code, u8 gap3) {
    const int pitch = mfm::sector_overhead + sector_size(size_code) + gap3;
    const int end = mfm::first_place - mfm::sync + sector_count * pitch - gap3;
    return 1 + std::max(0, end - speed_tolerance) / mfm::track_length;
}

Track formatted_track(std::span<const SectorId> ids, u8 size_code, u8 gap3, u8 filler) {
    const int size = sector_size(size_code);
    const int turns = turns_to_format(static_cast<int>(ids.size()), size_code, gap3);
    Track track{.gap3 = gap3, .filler = filler};
    std::vector<int> places;
    int place = mfm::first_place - (turns - 1) * mfm::track_length;
    for (const SectorId& id : ids) {
        if (place > 0) {
            const bool bad = sector_size(id.n) != size;
            track.sectors.push_back({.id = id,
                                     .st1 = bad ? st1::data_error : u8{0},
                                     .st2 = bad ? st2::data_error_in_data : u8{0},
                                     .data = Bytes(std::min(size, sector_size(id.n)), filler)});
            places.push_back(place);
        }
        place += mfm::sector_overhead + size + gap3;
    }
    if (turns > 1 || std::ranges::any_of(track.sectors, has_bad_data)) keep_places(track, places);
    return track;
}

}  // namespace cpckit
