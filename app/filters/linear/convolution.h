#pragma once

// Convolution with any matrix, by the route that suits it. Source and target have one format.

#include <optional>
#include <vector>

#include "app/filters/filter.h"
#include "gpu/kernels/border.h"

namespace warplight {

/// The weights lie on the image as written, with element (width / 2, height / 2) on the pixel.
struct Convolution {
    Matrix weights;
    double bias = 0;  ///< In sample values.
    Border border = Border::Mirror;
};

/// A row and a column whose product is a matrix.
struct Factors {
    std::vector<float> across;
    std::vector<float> down;
};

std::optional<Factors> factorize(const Matrix& matrix);
Matrix scaled(Matrix matrix, double factor);

void convolveOnCpu(const cv::Mat& source, cv::Mat& target, const Convolution& convolution);
void convolveOnGpu(gpu::ConstView source, gpu::View target, const Convolution& convolution, const gpu::Stream& stream);

/// Filter::onCpu and Filter::onGpu for a filter that is one convolution.
template <Convolution (*kDescribe)(const Values&, const Shape&)>
struct Convolving {
    static void onCpu(const CpuCall& call) {
        convolveOnCpu(call.source, call.target, kDescribe(call.values, {formatOf(call.source), call.content.levels}));
    }
    static void onGpu(const GpuCall& call) {
        convolveOnGpu(call.source, call.target, kDescribe(call.values, {call.source.format, call.content.levels}),
                      call.stream);
    }
};

}  // namespace warplight
