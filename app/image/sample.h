#pragma once

#include "app/image/image.h"

namespace warplight {

/// A lake at dawn in 8-bit RGB, with haze, noise, fine detail and text for filters to work on. It is drawn, not
/// stored, and is the same at every call. Each side is at least 16 pixels.
Image sampleImage(cv::Size size = {1920, 1280});

}  // namespace warplight
