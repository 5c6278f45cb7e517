#include "kit/cli/run.hpp"

#include <ctime>

#include "emu/base/error.hpp"
#include "emu/machine/snapshot.hpp"
#include "examples/examples.hpp"
#include "kit/asm/debug_file.hpp"
#include "kit/command/command.hpp"
#include "kit/debugger/profile_report.hpp"
#include "kit/debugger/recording.hpp"
#include "kit/debugger/trace.hpp"
#include "kit/inspection/report.hpp"
#include "kit/inspector/window.hpp"
#include "kit/project/play.hpp"
#include "kit/workbench/captures.hpp"

namespace cpckit::cli {
namespace {

/// A picture is whole after this many frames of drawing, wherever the beam was.
constexpr int frames_to_draw = 2;
constexpr std::string_view default_game = "bloody-invaders.dsk";

class Run {
public:
    explicit Run(const RunArguments& arguments) : arguments_(arguments), session_(arguments.session) {
        const bool replays = debugger::is_recording(arguments.file);
        if (!arguments.headless || replays || !arguments.record.empty()) debugger_.emplace(session_);
        if (!arguments.drive_b.empty()) session_.media().insert_disc(1, arguments.drive_b);
        if (replays) {
            recording_ = debugger::open_recording(*debugger_, arguments.file);
        } else if (arguments.file.empty() && !arguments.watch && !arguments.headless &&
                   arguments.session.type.empty()) {
            open_default_game();
        } else if (!arguments.file.empty() || arguments.watch) {
            project::open(session_, arguments.file, arguments.session.type.empty(), arguments.watch);
        }
        if (!arguments.transcript.empty()) bench_.keep_transcript();
        if (!arguments.inspect.empty()) inspection_.emplace(bench_, session_.debug_info());
        if (!arguments.trace.empty()) trace_.emplace(session_, arguments.trace);
        if (!arguments.profile.empty()) bench_.attach(profiler_.emplace());
    }

    ~Run() {
        if (profiler_) bench_.detach(*profiler_);
    }
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    int run() {
        const std::clock_t start = std::clock();
        arguments_.headless ? run_headless() : run_window();
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        if (arguments_.stats) print_stats(seconds);
        const int status = check_outcome();
        keep_discs();
        write_outputs();
        return status;
    }

private:
    [[nodiscard]] bool finished() const {
        return session_.finished() || (recording_ && bench_.now() >= recording_->end);
    }

    void open_default_game() {
        const auto contents = [](std::string_view name) {
            return find_embedded(example_files(), name)->contents;
        };
        const ByteView disc = bytes_of(contents(default_game));
        session_.media().open({name_ = default_game, {disc.begin(), disc.end()}}, true);
        session_.set_debug_info(std::make_shared<assembler::DebugInfo>(
            assembler::read_debug_info(contents("bloody-invaders.dbg.json"))));
    }

    void run_window() {
        inspector::WindowOptions options{name_, {}, arguments_.stats};
        if (!arguments_.animation.empty() || !arguments_.wav.empty()) {
            options.each_frame = [this](std::span<const i16> samples) { capture(samples); };
        }
        if (debugger_) inspector::run_window(*debugger_, options);
    }

    void run_headless() {
        const bool draws = arguments_.every_frame || !arguments_.animation.empty();
        bench_.set_drawing(draws || (recording_ && !arguments_.screenshot.empty()));
        bench_.set_sound(arguments_.every_frame || !arguments_.wav.empty());
        const i64 last_frame = arguments_.session.frames.value_or(INT32_MAX);
        while (!finished()) {
            if (!arguments_.screenshot.empty() && bench_.frame() + frames_to_draw >= last_frame)
                bench_.set_drawing(true);
            if (debugger_) {
                debugger_->run_frame();
            } else {
                session_.run_frame();
            }
            capture(bench_.take_sound());
            print_notices();
        }
    }

    void capture(std::span<const i16> samples) {
        if (!arguments_.animation.empty()) animation_.add(bench_.picture());
        if (!arguments_.wav.empty()) sound_.insert(sound_.end(), samples.begin(), samples.end());
    }

    void print_notices() {
        for (const std::string& notice : session_.take_notices()) fmt::print(stderr, "{}\n", notice);
    }

    void print_stats(double seconds) const {
        const double emulated = std::chrono::duration<double>(bench_.now()).count();
        fmt::print(stderr, "firmware: {}\nframes: {}\ntime: {:.3f} s\nspeed: {:.1f} times real time\n",
                   bench_.firmware().name, bench_.frame(), seconds, emulated / seconds);
    }

    [[nodiscard]] int check_outcome() const {
        if (!arguments_.session.until.empty() && !session_.until_reached()) {
            fmt::print(stderr, "'{}' had not appeared after {} frames\n", arguments_.session.until,
                       bench_.frame());
            return exit_check_failed;
        }
        if (arguments_.headless && recording_ && bench_.now() >= recording_->end &&
            !debugger::ends_alike(bench_.machine(), *recording_)) {
            fmt::print(stderr, "{}: the replay ended with other memory than was recorded\n", arguments_.file);
            return exit_check_failed;
        }
        return exit_done;
    }

    void keep_discs() {
        if (debugger_ && !recording_) {
            debugger_->save_discs();
        } else {
            session_.media().save_discs();
        }
        print_notices();
    }

    void write_outputs() {
        const auto write = [](const std::string& path, const auto& contents) {
            if (!path.empty()) write_file(path, contents());
        };
        const auto write_json = [](const std::string& path, const auto& contents) {
            if (!path.empty()) write_text(path, contents());
        };
        if (trace_) trace_->flush();
        trace_.reset();
        write(arguments_.transcript, [&] { return bytes_of(bench_.transcript()); });
        write(arguments_.printer, [&] { return bytes_of(bench_.printed()); });
        write(arguments_.dump_ram, [&] { return bench_.ram(); });
        write(arguments_.snapshot, [&] { return write_sna(take_snapshot(bench_.machine())); });
        write(arguments_.wav, [&] { return encode_wav(sound_); });
        write(arguments_.animation, [&] { return animation_.png(); });
        write_json(arguments_.inspect, [&] {
            inspection_->refresh();
            return inspection::report_json(*inspection_);
        });
        write_json(arguments_.profile,
                   [&] { return debugger::profile_json(*profiler_, session_.debug_info().get()); });
        write_json(arguments_.record,
                   [&] { return debugger::write_recording(debugger::take_recording(*debugger_)); });
        // Last, because the text that --until waited for has yet to pass under the beam.
        write(arguments_.screenshot, [&] {
            bench_.set_drawing(true);
            if (session_.until_reached()) bench_.run_frames(frames_to_draw);
            return screenshot_png(bench_.picture());
        });
    }

    const RunArguments& arguments_;
    std::string name_ = Path(arguments_.file).filename().string();
    Session session_;
    Workbench& bench_ = session_.workbench();
    std::optional<debugger::Debugger> debugger_;
    std::optional<debugger::Recording> recording_;
    std::optional<inspection::Inspection> inspection_;
    std::optional<debugger::Trace> trace_;
    std::optional<Profiler> profiler_;
    std::vector<i16> sound_;
    Animation animation_;
};

}  // namespace

int run_machine(const RunArguments& arguments) {
    return Run(arguments).run();
}

}  // namespace cpckit::cli
