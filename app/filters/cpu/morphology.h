#pragma once

// The host's side of gpu/kernels/morphology.h.

#include <opencv2/core/mat.hpp>

#include "gpu/kernels/morphology.h"

namespace warplight {

/// Fills the allocated target, which may be the source, on one thread.
void windowExtreme(const cv::Mat& source, cv::Mat& target, Extreme extreme, int radius);

}  // namespace warplight
