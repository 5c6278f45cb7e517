// Each frame's work against its budget, with the missed frames marked.
#include <algorithm>
#include <cmath>

#include "kit/debugger/debugger.hpp"
#include "kit/inspector/panels/panels.hpp"

namespace cpckit::inspector {
namespace {

i64 busy_micros(const FrameProfile& frame) {
    return std::chrono::duration_cast<Micros>(frame.busy).count();
}

class FramesPanel : public Panel {
public:
    using Panel::Panel;

    void draw_tools() override {
        if (ImGui::Button("Clear")) ui.debugger.clear_profile();
        tooltip("Start the profile anew");
    }

    void draw() override {
        const Profiler* profiler = wanted_profile();
        if (profiler == nullptr) return;
        const std::deque<FrameProfile>& all = profiler->frames();
        const std::size_t room = std::max(1.0F, ImGui::GetContentRegionAvail().x / px(3));
        const std::vector<FrameProfile> frames(all.end() - std::min(all.size(), room), all.end());
        i64 total = 0;
        i64 worst = 0;
        for (const FrameProfile& frame : frames) {
            total += busy_micros(frame);
            worst = std::max(worst, busy_micros(frame));
        }
        const i64 mean = total / std::max<i64>(1, std::ssize(frames));
        facts({{"mean", fmt::format("{:>6} µs, {:2}%", grouped(mean), 100 * mean / standard_frame.count())},
               {"worst", fmt::format("{:>6} µs", grouped(worst))},
               {"missed", fmt::format("{} of {}", std::ranges::count(frames, true, &FrameProfile::missed),
                                      frames.size())}});
        draw_plot(frames);
    }

private:
    void draw_plot(const std::vector<FrameProfile>& frames) {
        const ImVec2 min = ImGui::GetCursorScreenPos();
        const ImVec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.0F),
                          std::max(ImGui::GetContentRegionAvail().y, px(40))};
        const ImVec2 max = min + size;
        const float budget = size.y - px(20);
        const bool clicked = ImGui::InvisibleButton("plot", size);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(min, max, colour::ground);
        for (int quarter = 1; quarter <= 4; ++quarter) {
            const float y = std::round(max.y - budget * quarter / 4);
            list.AddRectFilled({min.x, y}, {max.x, y + 1}, quarter == 4 ? colour::faint : colour::raised);
        }
        draw_text({min.x + px(6), max.y - budget - px(2)}, "19,968 µs", colour::dim, {0, 1});
        float x = max.x - frames.size() * px(3);
        for (const FrameProfile& frame : frames) {
            const bool pointed =
                ImGui::IsItemHovered() && ImGui::IsMouseHoveringRect({x, min.y}, {x + px(3), max.y});
            const float height =
                std::min(size.y, std::round(budget * busy_micros(frame) / standard_frame.count()));
            list.AddRectFilled(
                {x, max.y - std::max(height, 1.0F)}, {x + px(2), max.y},
                pointed ? colour::text : faded(frame.missed ? colour::red : colour::accent, 0.85F));
            x += px(3);
            if (!pointed) continue;
            tooltip(fmt::format("Frame {}: {} µs{}\nClick to go back to it", grouped(frame.frame),
                                grouped(busy_micros(frame)), frame.missed ? ", missed" : ""));
            if (clicked)
                ui.debugger.seek(ui.bench.now() - (ui.bench.frame() - frame.frame - 1) * standard_frame);
        }
    }
};

}  // namespace

std::unique_ptr<Panel> frames_panel(Context& ui) {
    return std::make_unique<FramesPanel>(ui);
}

}  // namespace cpckit::inspector
