#pragma once

// The host's side of gpu/kernels/resize.h.

#include <opencv2/core/mat.hpp>

#include "app/image/bands.h"
#include "gpu/kernels/resize_math.h"

namespace warplight {

/// Fills the allocated target, on all threads.
void resize(const cv::Mat& source, cv::Mat& target, Resampling method, const Job& job);

}  // namespace warplight
