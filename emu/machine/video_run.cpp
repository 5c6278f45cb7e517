#include "emu/machine/video_run.hpp"

#include "emu/chips/crtc_step.hpp"
#include "emu/machine/video_layout.hpp"

namespace cpckit {

namespace {

constexpr int standard_line = Monitor::line_length / Monitor::character;

template <bool drawing>
class VideoRun {
public:
    VideoRun(VideoState& state, Renderer* renderer)
        : crtc_(state.crtc), gate_array_(state.gate_array), monitor_(state.monitor), renderer_(renderer) {}

    void run(i64 time, i64 end, i64 line_shape_since) {
        // It takes a counter that has overflowed some lines to come round.
        const i64 settled = line_shape_since + 256 + 2 * standard_line;
        while (time < end) {
            if (crtc_.line_start && end - time >= standard_line && time >= settled && lines_repeat()) {
                for (; end - time >= standard_line && plain_line(); time += standard_line)
                    run_plain_line(time);
                if (time == end) return;
            }
            time += run_stretch(time, end - time);
        }
    }

private:
    /// Runs one character in full, and with it those after it in which only the counts of characters move.
    int run_stretch(i64 time, i64 limit) {
        const CrtcSignals signals = crtc_.compare();
        if (gate_array_.hsync && (!signals.hsync || signals.hsync_restarts)) end_hsync(signals);
        gate_array_.hsync = signals.hsync;
        gate_array_.see_vsync(signals.vsync);

        // The ASICs pass the vertical pulse on only while the CRTC's VSYNC lasts (CRTC Compendium 16.2.2).
        const bool vertical_pulse = gate_array_.vertical_pulse() && (signals.vsync || !crtc_.is_asic());
        const int steady = std::min(crtc_.steady_characters(), monitor_.steady_characters(vertical_pulse));
        const int count = static_cast<int>(std::min<i64>(steady, limit));
        if constexpr (drawing) {
            const u8 edge = crtc_.is_asic() ? 0 : signals.late_edge ? 8 : 4;
            renderer_->paint({time, monitor_.x, monitor_.y - Monitor::top_line, count, crtc_.ma,
                              crtc_.raster(), gate_array_.mode, signals.display,
                              signals.hsync || gate_array_.vertical_blank(), edge});
        }
        if (signals.hsync) {
            const int over = gate_array_.advance_in_hsync(count);
            constexpr int width = GateArray::pulse_end - GateArray::pulse_start;
            if (over >= 0) send_pulse(count - over - width, width * Monitor::character);
        }
        crtc_.advance(count);
        const int line = monitor_.y - Monitor::top_line;
        if (monitor_.advance(count, vertical_pulse) && drawing) renderer_->end_frame(line);
        return count;
    }

    void end_hsync(const CrtcSignals& signals) {
        const int width = gate_array_.h06 - GateArray::pulse_start;
        if (width > 0 && gate_array_.h06 < GateArray::pulse_end) {
            send_pulse(-width, width * Monitor::character + (signals.late_edge ? Monitor::character / 4 : 0));
        }
        gate_array_.h06 = 0;
        if (!signals.hsync) gate_array_.count_line();
    }

    /// The monitors sold with the ASICs were set for an HSYNC that comes a character later.
    void send_pulse(int characters_on, int width) {
        monitor_.horizontal_pulse(monitor_.x + (characters_on - crtc_.is_asic()) * Monitor::character, width);
    }

    /// True if each line leaves the horizontal state of all three as it found it, with HSYNC out of sight.
    [[nodiscard]] bool lines_repeat() const {
        const auto& r = crtc_.r;
        const int width = crtc_.hsync_width();
        if (r[0] != standard_line - 1 || r[1] == 0 || r[1] > r[0] || r[2] > r[0] || crtc_.skew() != 0)
            return false;
        if (width <= GateArray::pulse_start || width == 15) return false;
        if (crtc_.type == 2 && (r[2] == 0 || r[2] + width > standard_line)) return false;
        return monitor_.pull == 0 && ((monitor_.x - locked_left(crtc_)) & (Monitor::line_length - 1)) == 0 &&
               gate_array_.mode == gate_array_.next_mode;
    }

    [[nodiscard]] bool plain_line() const {
        return gate_array_.v26 >= GateArray::pulse_end && gate_array_.v26 != GateArray::blank_lines - 1 &&
               monitor_.y + 1 < Monitor::most_lines && monitor_.vertical_pulse == 0 && crtc_.plain_line();
    }

    void run_plain_line(i64 time) {
        Span span{time,
                  monitor_.x,
                  monitor_.y - Monitor::top_line,
                  0,
                  crtc_.ma,
                  crtc_.raster(),
                  gate_array_.mode,
                  Display::off,
                  gate_array_.vertical_blank(),
                  0};
        span.display = crtc_.run_plain_line();
        if constexpr (drawing) {
            const int shown = span.display == Display::on ? crtc_.r[1] : 0;
            paint_across_lines(span, shown);
            span.display = Display::off;
            paint_across_lines(span, standard_line - shown);
        }
        gate_array_.see_vsync(crtc_.vsync);
        gate_array_.count_line();
        ++monitor_.y;
    }

    /// Leaves `span` at the character after.
    void paint_across_lines(Span& span, int count) {
        while (count > 0) {
            span.characters =
                std::min(count, (Monitor::line_end - span.x + Monitor::character - 1) / Monitor::character);
            renderer_->paint(span);
            count -= span.characters;
            span.time += span.characters;
            span.ma += span.characters;
            span.x += span.characters * Monitor::character;
            if (span.x >= Monitor::line_end) {
                span.x -= Monitor::line_length;
                ++span.y;
            }
        }
    }

    Crtc& crtc_;
    GateArray& gate_array_;
    Monitor& monitor_;
    Renderer* renderer_;
};

}  // namespace

void run_video(VideoState& state, Renderer* renderer, i64 end, i64 line_shape_since) {
    const i64 start = state.time.count();
    if (renderer != nullptr) {
        VideoRun<true>(state, renderer).run(start, end, line_shape_since);
    } else {
        VideoRun<false>(state, renderer).run(start, end, line_shape_since);
    }
    state.time = Micros(std::max(start, end));
}

}  // namespace cpckit
