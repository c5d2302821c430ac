#pragma once

// The two kernels behind median.h.

#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// Beyond this, a network no longer fits in a thread's registers.
constexpr int kLargestNetworkRadius = 5;

void medianByNetwork(ConstView source, View target, int radius, const Stream& stream);
void medianByBitPlanes(ConstView source, View target, int radius, const Stream& stream);

}  // namespace warplight::gpu
