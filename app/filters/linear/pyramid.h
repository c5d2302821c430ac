#pragma once

// The host's side of gpu/kernels/pyramid.h.

#include <functional>

#include "app/image/bands.h"
#include "app/image/image.h"
#include "gpu/kernels/pyramid.h"

namespace warplight {

cv::Mat shrink(const cv::Mat& source, const PyramidLevel& level, Border border, const Job& job);

/// Hands each row of the enlarged image to `take`, as floats and from any of the working threads.
void enlarge(const cv::Mat& coarse, const Format& format, const PyramidLevel& level, const Job& job,
             const std::function<void(int y, const cv::Mat& row)>& take);

}  // namespace warplight
