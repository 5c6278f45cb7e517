#include "emu/media/disc.hpp"

#include <algorithm>

namespace cpckit {

Disc::Disc(int cylinders, int sides) : sides_(sides), tracks_(static_cast<std::size_t>(cylinders * sides)) {}

const Track& Disc::track(int cylinder, int side) const {
    static const Track unformatted;
    if (cylinder < 0 || cylinder >= cylinders() || side < 0 || side >= sides_) return unformatted;
    const auto& stored = tracks_[cylinder * sides_ + side];
    return stored ? *stored : unformatted;
}

void Disc::set_track(int cylinder, int side, Track track) {
    if (cylinder >= cylinders() || side >= sides_) {
        Disc larger(std::max(cylinders(), cylinder + 1), std::max(sides_, side + 1));
        for (int i = 0; i < std::ssize(tracks_); ++i) {
            larger.tracks_[i / sides_ * larger.sides_ + i % sides_] = tracks_[i];
        }
        *this = std::move(larger);
    }
    tracks_[cylinder * sides_ + side] = std::make_shared<const Track>(std::move(track));
}

bool Disc::operator==(const Disc& other) const {
    if (sides_ != other.sides_ || tracks_.size() != other.tracks_.size()) return false;
    for (int i = 0; i < std::ssize(tracks_); ++i) {
        if (tracks_[i] == other.tracks_[i]) continue;
        if (track(i / sides_, i % sides_) != other.track(i / sides_, i % sides_)) return false;
    }
    return true;
}

}  // namespace cpckit
