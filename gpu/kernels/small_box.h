#pragma once

#include "gpu/kernels/summands.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// The largest window whose sum fits 16 bits.
constexpr int kLargestSmallBoxRadius = 7;

/// The box mean of 8-bit samples.
void smallBoxMean(ConstView source, View target, const SquareWindow& window, const Stream& stream);

}  // namespace warplight::gpu
