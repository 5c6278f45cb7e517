// What the monitor shows.
#pragma once

#include <span>

#include "emu/base/bytes.hpp"

namespace cpckit {

/// 48 characters of 16 mode 2 pixels, by 272 lines. A pixel is twice as tall as it is wide.
inline constexpr int picture_width = 768;
inline constexpr int picture_height = 272;

/// 0xAARRGGBB, always opaque.
using Pixel = u32;
using PictureView = std::span<const Pixel, std::size_t{picture_width} * picture_height>;

}  // namespace cpckit
