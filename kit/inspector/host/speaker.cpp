#include "kit/inspector/host/speaker.hpp"

#include <SDL.h>

#include <algorithm>

namespace cpckit::inspector {
namespace {

constexpr int speaker_rate = 44'100;
constexpr double speaker_bytes_a_second = speaker_rate * 2.0 * sizeof(i16);
/// In seconds: enough to ride out a late frame, and too little to hear as a lag.
constexpr double wanted_lead = 0.05;
constexpr double longest_lead = 0.25;

}  // namespace

Speaker::Speaker() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
    SDL_AudioSpec format{};
    format.freq = speaker_rate;
    format.format = AUDIO_S16SYS;
    format.channels = 2;
    format.samples = 512;
    device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
}

Speaker::~Speaker() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void Speaker::play(std::vector<i16> samples, float volume) {
    if (device_ == 0) return;
    const double lead = SDL_GetQueuedAudioSize(device_) / speaker_bytes_a_second;
    if (lead > longest_lead) return;
    pace_ += (1 + 0.01 * std::clamp(lead / wanted_lead - 1, -1.0, 1.0) - pace_) / 16;

    if (lead == 0)
        samples.insert(samples.begin(), static_cast<std::size_t>(wanted_lead * speaker_rate) * 2, 0);
    for (i16& sample : samples) sample = static_cast<i16>(sample * volume);
    SDL_QueueAudio(device_, samples.data(), samples.size() * sizeof(i16));
    if (!playing_) SDL_PauseAudioDevice(device_, 0);
    playing_ = true;
}

void Speaker::rest() {
    if (!playing_) return;
    SDL_PauseAudioDevice(device_, 1);
    SDL_ClearQueuedAudio(device_);
    playing_ = false;
    pace_ = 1;
}

}  // namespace cpckit::inspector
