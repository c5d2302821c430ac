#pragma once

#include "gpu/kernels/resize_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// Resamples the source to the target's size.
void resize(ConstView source, View target, Resampling method, const Stream& stream);

}  // namespace warplight::gpu
