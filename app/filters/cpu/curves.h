#pragma once

#include <opencv2/core/mat.hpp>

#include "gpu/kernels/tone_math.h"

namespace warplight::cpu {

// The host's side of gpu/kernels/tone.h. These run on the calling thread, on every channel.

/// The target is allocated, and may have another sample type.
void applyCurve(const cv::Mat& source, cv::Mat& target, const Ramp& ramp);

}  // namespace warplight::cpu
