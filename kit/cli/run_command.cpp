#include <memory>

#include "emu/base/error.hpp"
#include "kit/cli/commands.hpp"
#include "kit/cli/run.hpp"
#include "kit/debugger/recording.hpp"
#include "kit/project/play.hpp"

namespace cpckit::cli {
namespace {

/// Ten minutes: how long --until waits when --frames does not say.
constexpr int default_until_frames = 30'000;

std::string with_returns(std::string text) {
    for (auto at = text.find("\\n"); at != std::string::npos; at = text.find("\\n", at))
        text.replace(at, 2, "\n");
    return text;
}

RunArguments checked(RunArguments arguments, const std::vector<std::string>& presses) {
    SessionOptions& options = arguments.session;
    options.type = with_returns(options.type);
    options.until = with_returns(options.until);
    for (const std::string& press : presses) {
        options.presses.push_back(naming("--press", [&] { return parse_press(press); }));
    }
    if (options.frames.value_or(0) < 0) fail("--frames: {} is negative", *options.frames);
    if (options.type_at.value_or(0) < 0) fail("--type-at: {} is negative", *options.type_at);
    if (debugger::is_recording(arguments.file)) {
        if (!options.type.empty() || !presses.empty() || !options.until.empty()) {
            fail("a recording brings its own keys and its own end; leave out --type, --press and --until");
        }
    } else if (arguments.headless && !options.frames) {
        options.frames = default_until_frames;
        if (!options.until.empty()) return arguments;
        // What is wrong with the file matters more than this.
        Session session(options);
        if (!arguments.file.empty()) project::open(session, arguments.file);
        fail("--headless would never stop; add --frames N or --until TEXT");
    }
    return arguments;
}

}  // namespace

Command run_command() {
    const auto a = std::make_shared<RunArguments>();
    const auto presses = std::make_shared<std::vector<std::string>>();
    return {
        "run",
        "Run a disc, snapshot, tape, listing, source, binary, archive, project or recording",
        {
            {"FILE", "", "What to start; Bloody Invaders in the window if nothing is given", &a->file},
            {"--headless", "", "No window, sound device or pacing", &a->headless},
            {"--watch", "", "Reload a project, source or listing whenever its files are saved", &a->watch},
            {"--firmware", "builtin|PATH", "A folder, archive or file of ROMs", &a->session.firmware},
            {"--crtc", "N", "CRTC type, 0 to 4; 1 by default", &a->session.crtc_type},
            {"--drive-b", "FILE", "A disc for drive B", &a->drive_b},
            {"--scratch", "", "Discs are writable, but their files stay unchanged", &a->session.scratch},
            {"--type", "TEXT", "Type this (\\n is Return); media are inserted but not started",
             &a->session.type},
            {"--type-at", "FRAME", "When typing starts; by default, when BASIC is ready",
             &a->session.type_at},
            {"--press", "FRAME,KEY,FRAMES[,EVERY]", "Hold a key, by name or number; repeatable",
             presses.get()},
            {"--frames", "N", "Stop N frames after power-on", &a->session.frames},
            {"--until", "TEXT", "Stop once TEXT has gone to the screen or printer", &a->session.until},
            {"--transcript", "FILE", "Every byte passed to TXT OUTPUT; - is standard output", &a->transcript},
            {"--printer", "FILE", "Every byte printed; - is standard output", &a->printer},
            {"--screenshot", "FILE", "The last picture, as PNG", &a->screenshot},
            {"--animation", "FILE", "Every picture, as animated PNG", &a->animation},
            {"--wav", "FILE", "All the sound", &a->wav},
            {"--snapshot", "FILE", "The machine at the end, as SNA", &a->snapshot},
            {"--inspect", "FILE", "What the inspector shows, as JSON", &a->inspect},
            {"--profile", "FILE", "Time by routine and frame, and coverage by line, as JSON", &a->profile},
            {"--trace", "FILE", "Every instruction, with the registers", &a->trace},
            {"--record", "FILE", "Every input, as a .cpcrec file that replays exactly", &a->record},
            {"--dump-ram", "FILE", "131,072 bytes, base 64K first", &a->dump_ram},
            {"--every-frame", "", "Headless, still draw every frame and make all sound", &a->every_frame},
            {"--stats", "", "Firmware, frames, time and speed, on standard error", &a->stats},
        },
        [a, presses] { return run_machine(checked(*a, *presses)); }};
}

}  // namespace cpckit::cli
