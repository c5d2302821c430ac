#pragma once

// The host's side of gpu/kernels/transparency.h.

#include <opencv2/core/mat.hpp>

namespace warplight {

/// Float colours times their pixel's weight, then one channel of weights.
cv::Mat weigh(const cv::Mat& source);
void unweigh(const cv::Mat& weighted, cv::Mat& target);

cv::Mat withoutAlpha(const cv::Mat& source);
/// Joins `colour` with the last channel of `alphaSource`, or with opaque alpha if that is empty.
void addAlpha(const cv::Mat& colour, const cv::Mat& alphaSource, cv::Mat& target);

cv::Mat replaceNonFinite(const cv::Mat& source, float replacement);
/// Puts the source's NaN and infinity back at their places in the target.
void restoreNonFinite(const cv::Mat& source, cv::Mat& target);

}  // namespace warplight
