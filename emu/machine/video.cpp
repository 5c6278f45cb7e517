#include "emu/machine/video.hpp"

#include "emu/base/colours.hpp"

namespace cpckit {

namespace {
constexpr int first_column = 14;
constexpr int first_line = 35;
}  // namespace

Video::Video(VideoState& state, const u8* base_ram)
    : state_(state), ram_(base_ram), pixels_(std::size_t{picture_width} * picture_height, colour_pixel(0)) {}

void Video::reset(int crtc_type) {
    state_ = {};
    state_.crtc.type = static_cast<u8>(crtc_type);
}

void Video::draw() {
    const auto& [crtc, gate_array, monitor, time] = state_;
    const int column = monitor.x - first_column;
    const int line = monitor.y - first_line;
    if (column < 0 || column >= 48 || line < 0 || line >= picture_height) return;
    Pixel* out = &pixels_[line * picture_width + column * 16];
    for (int x = 0; x < 16; ++x) {
        const unsigned byte = ram_[screen_address(crtc.ma, crtc.c9) + x / 8];
        const unsigned bits = byte << (x % 8 >> (gate_array.mode == 2 ? 0 : gate_array.mode == 1 ? 1 : 2));
        unsigned pen = (bits >> 7 & 1) | (bits >> 2 & 2) | (bits >> 3 & 4) | (bits << 2 & 8);
        pen &= gate_array.mode == 0 ? 15 : gate_array.mode == 2 ? 1 : 3;
        out[x] = hardware_pixel(gate_array.inks[crtc.h_display && crtc.v_display ? pen : GateArray::border]);
    }
}

void Video::step() {
    auto& [crtc, gate_array, monitor, time] = state_;
    const bool hsync = crtc.hsync;
    const bool vsync = crtc.vsync;
    crtc.step();
    ++time;
    if (crtc.vsync && !vsync) gate_array.v26 = 0;
    if (hsync && !crtc.hsync) {
        gate_array.mode = gate_array.next_mode;
        if (++gate_array.r52 == 52) {
            gate_array.r52 = 0;
            gate_array.interrupt = true;
        }
        if (gate_array.v26 < 26 && ++gate_array.v26 == 2) {
            gate_array.interrupt |= gate_array.r52 >= 32;
            gate_array.r52 = 0;
        }
    }
    if (++monitor.x >= 68 || (crtc.hsync && !hsync && monitor.x >= 60)) {
        monitor.x = 0;
        if (++monitor.y >= 340 || (gate_array.v26 == 0 && monitor.y >= 280)) {
            monitor.y = 0;
            ++monitor.frames;
        }
    }
}

void Video::catch_up(Cycles now) {
    while (state_.time + Micros(1) <= now) {
        if (drawing_) draw();
        step();
    }
}

void Video::acknowledge_interrupt(Cycles now) {
    catch_up(now);
    state_.gate_array.interrupt = false;
    state_.gate_array.r52 &= 31;
}

bool Video::vsync(Cycles now) {
    catch_up(now);
    return state_.crtc.vsync;
}

void Video::write_gate_array(Cycles now, u8 value) {
    catch_up(now);
    GateArray& chip = state_.gate_array;
    if (value >> 6 == 0) chip.pen = (value & 16) != 0 ? 16 : value & 15;
    if (value >> 6 == 1) chip.inks[chip.pen] = value & 31;
    if (value >> 6 != 2) return;
    chip.next_mode = value & 3;
    if ((value & 16) != 0) {
        chip.r52 = 0;
        chip.interrupt = false;
    }
}

void Video::select_crtc(Cycles /*now*/, u8 value) {
    state_.crtc.selected = value & 31;
}

void Video::write_crtc(Cycles now, u8 value) {
    catch_up(now);
    state_.crtc.write(value);
}

u8 Video::read_crtc(Cycles /*now*/) {
    return state_.crtc.read();
}

u8 Video::read_crtc_status(Cycles now) {
    catch_up(now);
    return state_.crtc.type != 1 ? 0xFF : state_.crtc.v_display ? 0 : 0x20;
}

BeamPosition Video::beam(Cycles /*now*/) const {
    return {(state_.monitor.x - first_column) * 16, state_.monitor.y - first_line};
}

}  // namespace cpckit
