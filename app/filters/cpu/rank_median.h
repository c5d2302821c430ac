#pragma once

#include <opencv2/core/mat.hpp>

#include "app/image/bands.h"

namespace warplight {

/// cv::medianBlur for one channel of any type, on one thread, in a time that grows only linearly with the radius.
cv::Mat medianByRanks(const cv::Mat& plane, int radius, const Job& job);

}  // namespace warplight
