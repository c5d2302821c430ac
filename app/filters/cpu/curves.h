#pragma once

// The host's side of gpu/kernels/tone.h. These run on the calling thread, and write into an allocated target.

#include <opencv2/core/mat.hpp>

#include "gpu/kernels/tone_math.h"

namespace warplight::cpu {

/// The target may have another sample type.
void applyCurve(const cv::Mat& source, cv::Mat& target, const Ramp& ramp);
void applyCurve(const cv::Mat& source, cv::Mat& target, const GammaCurve& curve);

/// White above `value`, and else black. The target may be the source.
void threshold(const cv::Mat& source, cv::Mat& target, float value, const Levels& levels);

/// From three channels to one.
void toGrey(const cv::Mat& source, cv::Mat& target);

}  // namespace warplight::cpu
