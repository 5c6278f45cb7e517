#include "kit/inspector/host/key_queue.hpp"

#include <algorithm>

namespace cpckit::inspector {
namespace {

/// The firmware believes that a key is up only after two scans.
constexpr int frames_to_settle = 2;

}  // namespace

void KeyQueue::clear() {
    waiting_.clear();
    held_.clear();
}

bool KeyQueue::try_press(const Stroke& stroke) {
    // The firmware cannot tell the order of keys that go down in one scan.
    if (last_character_ == frame_ || (stroke.character && last_press_ == frame_)) return false;
    if (frame_ < settled_[stroke.chord.key]) return false;
    held_.push_back(stroke);
    settled_[stroke.chord.key] = frame_ + frames_to_settle;
    last_press_ = frame_;
    if (stroke.character) last_character_ = frame_;
    return true;
}

bool KeyQueue::try_release(int source) {
    const auto held = std::ranges::find(held_, source, &Stroke::source);
    if (held == held_.end()) return true;
    if (frame_ < settled_[held->chord.key] || last_press_ == frame_) return false;
    settled_[held->chord.key] = frame_ + frames_to_settle;
    held_.erase(held);
    return true;
}

KeySet KeyQueue::next_frame() {
    for (; !waiting_.empty(); waiting_.pop_front()) {
        const Stroke& stroke = waiting_.front();
        if (!(stroke.down ? try_press(stroke) : try_release(stroke.source))) break;
    }
    ++frame_;

    KeySet down;
    for (const Stroke& stroke : held_) down.set(stroke.chord.key);
    if (!held_.empty() && held_.back().character) {
        down[keys::shift] = held_.back().chord.shift;
        if (held_.back().chord.control) down.set(keys::control);
    }
    return down;
}

}  // namespace cpckit::inspector
