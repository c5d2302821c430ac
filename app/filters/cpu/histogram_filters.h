#pragma once

// The host's side of gpu/kernels/histogram_filters.h, on all threads. Sources have no alpha; targets are allocated.

#include <opencv2/core/mat.hpp>

#include "app/image/bands.h"
#include "gpu/kernels/percentile_math.h"

namespace warplight::cpu {

void equalize(const cv::Mat& source, cv::Mat& target, Tones tones, const Levels& levels, const Job& job);

void stretch(const cv::Mat& source, cv::Mat& target, const Percentiles& percentiles, const Levels& levels,
             Beyond beyond, const Job& job);

/// The greatest value of the dark class, for one channel.
float otsuThreshold(const cv::Mat& source, const Levels& levels, const Job& job);

}  // namespace warplight::cpu
