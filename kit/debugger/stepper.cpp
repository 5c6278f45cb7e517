#include "kit/debugger/stepper.hpp"

#include <algorithm>

#include "emu/machine/machine.hpp"
#include "kit/debugger/places.hpp"

namespace cpckit::debugger {
namespace {

bool starts_line(const assembler::DebugInfo* debug, Bank bank, u16 pc) {
    const assembler::Span* span = source_at(debug, bank, pc);
    if (span == nullptr) return false;
    const assembler::Span* before = source_at(debug, bank, pc - 1);
    return before == nullptr || before->source != span->source || before->calls != span->calls;
}

}  // namespace

Interest StepBoundaries::interest() const {
    if (step_ == Step::basic_line) return {.write = {basic_line_signal()}};
    if (step_ == Step::frame) return {};
    return {.every_instruction = true, .interrupts = true};
}

Verdict StepBoundaries::on_execute(const Machine& machine, u16 pc) {
    const bool by_line = step_ == Step::line || step_ == Step::over_line;
    return !by_line || starts_line(debug_, machine.locate(pc).bank, pc) ? Verdict::stop : Verdict::go_on;
}

Verdict StepBoundaries::on_write(const Machine& machine, const BusAccess& access) {
    const bool new_line =
        step_ == Step::basic_line && access.address == basic_line_signal() && current_basic_line(machine);
    return new_line ? Verdict::stop : Verdict::go_on;
}

Stepper::Stepper(Step step, const assembler::DebugInfo* debug, CallTracker calls, Cycles start)
    : StepBoundaries(step, debug), calls_(std::move(calls)), depth_(calls_.frames().size()), start_(start) {}

Verdict Stepper::on_execute(const Machine& machine, u16 pc) {
    if (machine.now() == start_) return Verdict::go_on;
    calls_.on_execute(machine);
    done_ = !too_deep() && StepBoundaries::on_execute(machine, pc) == Verdict::stop;
    return done_ ? Verdict::stop : Verdict::go_on;
}

Verdict Stepper::on_write(const Machine& machine, const BusAccess& access) {
    done_ = done_ || StepBoundaries::on_write(machine, access) == Verdict::stop;
    return done_ ? Verdict::stop : Verdict::go_on;
}

Verdict Stepper::on_interrupt(const Machine& machine) {
    calls_.on_interrupt(machine);
    return Verdict::go_on;
}

bool Stepper::too_deep() {
    const std::vector<CallFrame>& frames = calls_.frames();
    if (step_ == Step::instruction) return false;
    if (step_ == Step::out) return frames.size() >= depth_;
    depth_ = std::min(depth_, frames.size());
    if (step_ != Step::line) return frames.size() > depth_;
    return std::ranges::count(std::span(frames).subspan(depth_), CallFrame::Kind::interrupt,
                              &CallFrame::kind) != 0;
}

}  // namespace cpckit::debugger
