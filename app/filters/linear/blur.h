#pragma once

// The Gaussian blur that several filters are built on. Source and target have one format.

#include <optional>

#include "app/filters/filter.h"
#include "gpu/kernels/border.h"
#include "gpu/kernels/sharpening.h"

namespace warplight {

struct Blur {
    double sigma = 1;
    Border border = Border::Mirror;
    std::optional<Sharpening> sharpening;  ///< Sharpens the source against the blur instead.
};

Number sigmaParameter(std::string_view help, double initial, double sliderMost);
/// The Filter::reach of a blur.
int blurReach(double sigma);

void blurOnCpu(const cv::Mat& source, cv::Mat& target, const Blur& blur, const Job& job);
void blurOnGpu(gpu::ConstView source, gpu::View target, const Blur& blur, const gpu::Stream& stream);

}  // namespace warplight
