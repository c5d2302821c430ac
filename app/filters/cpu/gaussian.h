#pragma once

#include <optional>
#include <span>

#include <opencv2/core/mat.hpp>

#include "gpu/kernels/border.h"
#include "gpu/kernels/sharpening.h"

namespace warplight::cpu {

/// Applies symmetric taps down and across, on this thread, and with a sharpening sharpens the source against that.
/// For 8-bit samples the taps are whole 256ths, and the blur is exactly OpenCV's.
void blur(const cv::Mat& source, cv::Mat& target, std::span<const float> taps, Border border,
          std::optional<Sharpening> sharpening);

}  // namespace warplight::cpu
