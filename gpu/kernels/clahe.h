#pragma once

#include "gpu/kernels/clahe_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// The source has no alpha. `tiling` comes from claheTiling.
void clahe(ConstView source, View target, Tones tones, const Tiling& tiling, double clip, const Levels& levels,
           const Stream& stream);

}  // namespace warplight::gpu
