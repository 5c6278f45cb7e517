#include "emu/machine/video_layout.hpp"

namespace cpckit {

namespace {

/// The monitor's line at the top of the CRTC's frame.
int frame_top(const Crtc& crtc) {
    const auto& r = crtc.r;
    // An HSYNC that runs over into the line where VSYNC starts is counted as its first.
    const bool early = r[2] + crtc.hsync_width() + crtc.is_asic() > r[0] + 1;
    return (r[4] + 1 - r[7]) * (r[9] + 1) + r[5] - GateArray::pulse_start + early;
}

}  // namespace

void lock_monitor(VideoState& state) {
    const Crtc& crtc = state.crtc;
    Monitor& monitor = state.monitor;
    const int lines = (crtc.r[4] + 1) * (crtc.r[9] + 1) + crtc.r[5];
    const int x = locked_left(crtc) + crtc.c0 * Monitor::character + Monitor::line_length - Monitor::line_end;
    const int y = frame_top(crtc) + crtc.c4 * (crtc.r[9] + 1) + crtc.c9 + (x >= Monitor::line_length);
    monitor.x = (x & (Monitor::line_length - 1)) + Monitor::line_end - Monitor::line_length;
    // In a frame made of several, there is no telling: be ready for the first VSYNC that comes.
    const bool whole_frame =
        lines >= Monitor::fewest_lines && lines < Monitor::most_lines && crtc.r[7] <= crtc.r[4];
    monitor.y = whole_frame ? (y + lines - 1) % lines + 1 : Monitor::fewest_lines;
    monitor.pull = monitor.vertical_pulse = 0;
}

BeamPosition display_origin(const Crtc& crtc) {
    return {locked_left(crtc), frame_top(crtc) - Monitor::top_line};
}

std::optional<u16> address_at(const Crtc& crtc, BeamPosition place) {
    const BeamPosition origin = display_origin(crtc);
    const int x = place.x - origin.x;
    const int y = place.y - origin.y;
    const int row_height = crtc.r[9] + 1;
    if (x < 0 || y < 0 || x / 16 >= crtc.r[1] || y / row_height >= crtc.r[6]) return std::nullopt;
    const int ma = crtc.start_address() + y / row_height * crtc.r[1] + x / 16;
    return screen_address(ma, y % row_height) + x / 8 % 2;
}

std::optional<BeamPosition> place_of(const Crtc& crtc, u16 address) {
    const int line = address >> 11 & 7;
    if (line > crtc.r[9]) return std::nullopt;
    const BeamPosition origin = display_origin(crtc);
    const int width = crtc.r[1];
    // MA10 and MA11 are not wired to the RAM, so a byte comes round every 1,024 characters.
    const int first = (address / 2 - crtc.start_address()) & 0x3FF;
    for (int character = first; character < width * crtc.r[6]; character += 0x400) {
        if (screen_address(crtc.start_address() + character, line) != (address & ~1)) continue;
        return BeamPosition{origin.x + character % width * 16 + address % 2 * 8,
                            origin.y + character / width * (crtc.r[9] + 1) + line};
    }
    return std::nullopt;
}

}  // namespace cpckit
