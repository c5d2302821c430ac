#pragma once

// The host's side of gpu/kernels/window_filters.h.

#include <opencv2/core/mat.hpp>

#include "app/image/bands.h"
#include "gpu/kernels/window_math.h"

namespace warplight::cpu {

void boxMean(const cv::Mat& source, cv::Mat& target, const SquareWindow& window, const Job& job);
void localDeviation(const cv::Mat& source, cv::Mat& target, const AmplifiedWindow& settings, const Job& job);
void localThreshold(const cv::Mat& source, cv::Mat& target, const Thresholding& settings, const Job& job);
void flatten(const cv::Mat& source, cv::Mat& target, const Flattening& settings, const Job& job);
void guidedFilter(const cv::Mat& source, cv::Mat& target, const Guiding& settings, const Job& job);

}  // namespace warplight::cpu
