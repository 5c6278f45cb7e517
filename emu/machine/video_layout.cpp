#include "emu/machine/video_layout.hpp"

namespace cpckit {

BeamPosition display_origin(const Crtc& crtc) {
    // The firmware's screen starts 18 characters after HSYNC and 72 lines after VSYNC, and is centred.
    const auto& r = crtc.r;
    const int characters = r[0] + 1 - r[2];
    const int lines = (r[4] + 1 - r[7]) * (r[9] + 1) + r[5];
    return {64 + (characters - 18) * 16, 36 + lines - 72};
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
