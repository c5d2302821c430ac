#pragma once

#include "gpu/runtime/image.h"

namespace warplight {

constexpr int kLargestMedianRadius = 25;

namespace gpu {

/// The median of the square around each sample, with the edge repeated outside the image. Floats must be finite.
void median(ConstView source, View target, int radius, const Stream& stream);

}  // namespace gpu
}  // namespace warplight
