#pragma once

#include "gpu/kernels/bins.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// Queues 32-bit counts: by tone, then tile, then bin. The source has no alpha.
Buffer countEvenly(ConstView source, Tones tones, const Tiling& tiling, const EvenBins& bins, const Stream& stream);

}  // namespace warplight::gpu
