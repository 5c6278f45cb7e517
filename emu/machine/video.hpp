// The CRTC, the Gate Array and the monitor, wired together. They lag behind the Z80 and catch up when
// they are looked at, written to or due. Times never go backwards.
#pragma once

#include <optional>
#include <vector>

#include "emu/base/picture.hpp"
#include "emu/base/time.hpp"
#include "emu/chips/crtc.hpp"
#include "emu/chips/gate_array.hpp"

namespace cpckit {

struct Monitor {
    int x = 0, y = 0;
    i64 frames = 0;

    bool operator==(const Monitor&) const = default;
};

/// The same whether or not anything is drawn, and however the catching up was divided.
struct VideoState {
    Crtc crtc;
    GateArray gate_array;
    Monitor monitor;
    /// The character that the chips are in.
    Micros time{};

    bool operator==(const VideoState&) const = default;
};

/// In the picture's pixels. It may lie outside the picture.
struct BeamPosition {
    int x = 0;
    int y = 0;

    bool operator==(const BeamPosition&) const = default;
};

class Video {
public:
    Video(VideoState& state, const u8* base_ram);

    /// Power-on, at time zero.
    void reset(int crtc_type);
    /// To be called after the state was overwritten.
    void state_replaced() {}

    void catch_up(Cycles now);
    /// The Z80 may run until then with no catching up: it is never later than the next rise of INT or
    /// the next flyback. Port writes change it.
    [[nodiscard]] Cycles next_event() const { return state_.time + Micros(4); }

    [[nodiscard]] bool interrupt_pending() const { return state_.gate_array.interrupt; }
    void acknowledge_interrupt(Cycles now);
    /// The CRTC's signal, as the PPI sees it.
    bool vsync(Cycles now);

    /// Pen, ink, mode and interrupt reset.
    void write_gate_array(Cycles now, u8 value);
    void select_crtc(Cycles now, u8 value);
    void write_crtc(Cycles now, u8 value);
    u8 read_crtc(Cycles now);
    u8 read_crtc_status(Cycles now);

    /// The monitor's flybacks so far. Without sync it runs free, near 50 Hz.
    [[nodiscard]] i64 frames() const { return state_.monitor.frames; }

    void set_drawing(bool on) { drawing_ = on; }
    [[nodiscard]] PictureView picture() const { return PictureView(pixels_.data(), pixels_.size()); }
    /// Bit n is set if 16K bank n of the base RAM may be on screen. Port writes and events change it.
    [[nodiscard]] u8 watched_banks() const { return 0; }
    /// To be called before a write to a watched bank.
    void before_write(Cycles /*now*/, u16 /*ram_address*/) {}

    [[nodiscard]] BeamPosition beam(Cycles now) const;

private:
    void draw();
    void step();

    VideoState& state_;
    const u8* ram_;
    bool drawing_ = false;
    std::vector<Pixel> pixels_;
};

}  // namespace cpckit
