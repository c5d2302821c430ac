#pragma once

// The host's side of gpu/kernels/bilateral.h. OpenCV's own has neither 16 bits nor alpha, and darkens 8-bit grey.

#include <opencv2/core/mat.hpp>

#include "app/image/bands.h"
#include "gpu/kernels/bilateral_math.h"

namespace warplight {

/// Fills the allocated target, on all threads.
void bilateral(const cv::Mat& source, cv::Mat& target, const Bilateral& filter, const Job& job);

}  // namespace warplight
