// The mechanics of a disc drive: the spindle that both drives' motor line starts, and a stepping head.
#pragma once

#include <algorithm>

#include "emu/base/time.hpp"

namespace cpckit {

struct Spindle {
    static constexpr Cycles spin_up = std::chrono::milliseconds(200);
    /// Switched off for less than this, it has not slowed enough to matter. Some loaders count on that.
    static constexpr Cycles coasting = std::chrono::milliseconds(10);

    Cycles at_speed_from = never;
    Cycles stopped_at = -spin_up - coasting;

    [[nodiscard]] bool on() const { return at_speed_from != never; }

    /// A disc that was switched off a moment ago is still turning, and is soon back at speed.
    void set(Cycles now, bool running) {
        if (running == on()) return;
        if (!running) stopped_at = at_speed_from > now ? now - (at_speed_from - now) - coasting : now;
        at_speed_from = running ? now + std::clamp(now - stopped_at - coasting, Cycles(0), spin_up) : never;
    }

    bool operator==(const Spindle&) const = default;
};

struct DriveHead {
    /// The stepper cannot follow a second pulse in the same direction sooner than this.
    static constexpr Cycles shortest_step = Micros(500);

    Cycles moving_until{};
    int cylinder = 0;
    bool moving_inward = false;

    void step(Cycles now, bool inward, int last_cylinder) {
        if (inward == moving_inward && now < moving_until) return;
        cylinder = std::clamp(cylinder + (inward ? 1 : -1), 0, last_cylinder);
        moving_inward = inward;
        moving_until = now + shortest_step;
    }

    bool operator==(const DriveHead&) const = default;
};

}  // namespace cpckit
