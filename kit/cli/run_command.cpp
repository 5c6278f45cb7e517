#include <ctime>
#include <memory>

#include "emu/base/error.hpp"
#include "kit/cli/commands.hpp"
#include "kit/workbench/captures.hpp"
#include "kit/workbench/session.hpp"

namespace cpckit::cli {
namespace {

/// Ten minutes: how long --until waits when --frames does not say.
constexpr int default_until_frames = 30'000;
/// A picture is whole after this many frames of drawing, wherever the beam was.
constexpr int frames_to_draw = 2;

struct RunArguments {
    SessionOptions session;
    std::string file;
    std::string drive_b;
    std::vector<std::string> presses;
    bool headless = false;
    bool every_frame = false;
    bool stats = false;
    std::string transcript;
    std::string printer;
    std::string screenshot;
    std::string animation;
    std::string wav;
    std::string dump_ram;
};

std::string with_returns(std::string text) {
    for (auto at = text.find("\\n"); at != std::string::npos; at = text.find("\\n", at))
        text.replace(at, 2, "\n");
    return text;
}

SessionOptions session_options(const RunArguments& arguments) {
    SessionOptions options = arguments.session;
    options.type = with_returns(options.type);
    options.until = with_returns(options.until);
    for (const std::string& press : arguments.presses) {
        options.presses.push_back(naming("--press", [&] { return parse_press(press); }));
    }
    if (options.frames.value_or(0) < 0) fail("--frames: {} is negative", *options.frames);
    if (options.type_at.value_or(0) < 0) fail("--type-at: {} is negative", *options.type_at);
    if (arguments.headless && !options.frames) {
        if (options.until.empty()) fail("--headless would never stop; add --frames N or --until TEXT");
        options.frames = default_until_frames;
    }
    return options;
}

class Run {
public:
    explicit Run(const RunArguments& arguments)
        : arguments_(arguments), options_(session_options(arguments)), session_(options_) {
        if (!arguments.drive_b.empty()) session_.media().insert_disc(1, arguments.drive_b);
        if (!arguments.file.empty()) session_.open(arguments.file, options_.type.empty());
        if (!arguments.transcript.empty()) bench_.keep_transcript();
    }

    int run() {
        const std::clock_t start = std::clock();
        run_headless();
        const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        if (arguments_.stats) print_stats(seconds);
        session_.media().save_discs();
        const bool missed = !options_.until.empty() && !session_.until_reached();
        if (missed)
            fmt::print(stderr, "'{}' had not appeared after {} frames\n", options_.until, bench_.frame());
        write_outputs();
        return missed ? exit_check_failed : exit_done;
    }

private:
    void run_headless() {
        const bool animates = !arguments_.animation.empty();
        bench_.set_drawing(arguments_.every_frame || animates);
        bench_.set_sound(arguments_.every_frame || !arguments_.wav.empty());
        while (!session_.finished()) {
            if (!arguments_.screenshot.empty() && bench_.frame() + frames_to_draw >= *options_.frames) {
                bench_.set_drawing(true);
            }
            session_.run_frame();
            if (animates) animation_.add(bench_.picture());
            const std::vector<i16> samples = bench_.take_sound();
            if (!arguments_.wav.empty()) sound_.insert(sound_.end(), samples.begin(), samples.end());
            for (const std::string& notice : session_.take_notices()) fmt::print(stderr, "{}\n", notice);
        }
    }

    void print_stats(double seconds) const {
        const double emulated = std::chrono::duration<double>(bench_.now()).count();
        fmt::print(stderr, "firmware: {}\nframes: {}\ntime: {:.3f} s\nspeed: {:.1f} times real time\n",
                   bench_.firmware().name, bench_.frame(), seconds, emulated / seconds);
    }

    void write_outputs() {
        const auto write = [](const std::string& path, const auto& contents) {
            if (!path.empty()) write_file(path, contents());
        };
        write(arguments_.transcript, [&] { return bytes_of(bench_.transcript()); });
        write(arguments_.printer, [&] { return bytes_of(bench_.printed()); });
        write(arguments_.dump_ram, [&] { return bench_.ram(); });
        write(arguments_.wav, [&] { return encode_wav(sound_); });
        write(arguments_.animation, [&] { return animation_.png(); });
        // Last, because the text that --until waited for has yet to pass under the beam.
        write(arguments_.screenshot, [&] {
            bench_.set_drawing(true);
            if (session_.until_reached()) bench_.run_frames(frames_to_draw);
            return screenshot_png(bench_.picture());
        });
    }

    const RunArguments& arguments_;
    SessionOptions options_;
    Session session_;
    Workbench& bench_ = session_.workbench();
    std::vector<i16> sound_;
    Animation animation_;
};

}  // namespace

Command run_command() {
    const auto a = std::make_shared<RunArguments>();
    return {
        "run",
        "Run a disc, snapshot, tape, listing, source, binary, archive or project",
        {
            {"FILE", "", "What to start; Bloody Invaders in the window if nothing is given", &a->file},
            {"--headless", "", "No window, sound device or pacing", &a->headless},
            {"--firmware", "builtin|PATH", "A folder, archive or file of ROMs", &a->session.firmware},
            {"--crtc", "N", "CRTC type, 0 to 4; 1 by default", &a->session.crtc_type},
            {"--drive-b", "FILE", "A disc for drive B", &a->drive_b},
            {"--scratch", "", "Discs are writable, but their files stay unchanged", &a->session.scratch},
            {"--type", "TEXT", "Type this (\\n is Return); media are inserted but not started",
             &a->session.type},
            {"--type-at", "FRAME", "When typing starts; by default, when BASIC is ready",
             &a->session.type_at},
            {"--press", "FRAME,KEY,FRAMES[,EVERY]", "Hold a key, by name or number; repeatable", &a->presses},
            {"--frames", "N", "Stop N frames after power-on", &a->session.frames},
            {"--until", "TEXT", "Stop once TEXT has gone to the screen or printer", &a->session.until},
            {"--transcript", "FILE", "Every byte passed to TXT OUTPUT; - is standard output", &a->transcript},
            {"--printer", "FILE", "Every byte printed; - is standard output", &a->printer},
            {"--screenshot", "FILE", "The last picture, as PNG", &a->screenshot},
            {"--animation", "FILE", "Every picture, as animated PNG", &a->animation},
            {"--wav", "FILE", "All the sound", &a->wav},
            {"--dump-ram", "FILE", "131,072 bytes, base 64K first", &a->dump_ram},
            {"--every-frame", "", "Headless, still draw every frame and make all sound", &a->every_frame},
            {"--stats", "", "Firmware, frames, time and speed, on standard error", &a->stats},
        },
        [a] { return Run(*a).run(); }};
}

}  // namespace cpckit::cli
