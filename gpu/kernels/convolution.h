#pragma once

#include <span>

#include "gpu/kernels/border.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

constexpr int kLargestKernelSide = 63;

/// Weights that are applied as written, without a flip, around their centre.
struct Dense {
    int width = 1;  ///< Odd, as is the height.
    int height = 1;
    std::span<const double> weights;  ///< Row after row.
    float bias = 0;
    Border border = Border::Mirror;
};

void convolve(ConstView source, View target, const Dense& kernel, const Stream& stream);

namespace detail {
/// Queues nothing, and returns false, for weights that three bytes cannot hold closely enough.
bool convolveBytes(ConstView source, View target, const Dense& kernel, const Stream& stream);
}  // namespace detail

}  // namespace warplight::gpu
