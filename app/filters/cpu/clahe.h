#pragma once

#include <opencv2/core/mat.hpp>

#include "app/image/bands.h"
#include "gpu/kernels/clahe_math.h"

namespace warplight::cpu {

/// The host's side of gpu/kernels/clahe.h, on all threads.
void clahe(const cv::Mat& source, cv::Mat& target, Tones tones, const Tiling& tiling, double clip, const Levels& levels,
           const Job& job);

}  // namespace warplight::cpu
