#pragma once

#include <functional>

#include "app/engine/recipe.h"

namespace warplight::bench {

using OpenCvCall = std::function<void(const cv::Mat& source, cv::Mat& target)>;

/// What a user of OpenCV would write for the step. Empty where OpenCV has no call for it at this pixel type.
OpenCvCall plainOpenCvCall(const Step& step, const Format& format);

/// Of a filter that has a radius. "auto" stands for OpenCV's choice.
int radiusOf(const Values& values);
cv::Mat_<float> weightsOf(const Matrix& matrix);

}  // namespace warplight::bench
