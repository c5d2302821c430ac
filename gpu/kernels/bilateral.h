#pragma once

#include "gpu/kernels/bilateral_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// Smooths the colours, with the image mirrored at its edges. Alpha and pixels without opacity are copied.
void bilateral(ConstView source, View target, const Bilateral& filter, const Stream& stream);

}  // namespace warplight::gpu
