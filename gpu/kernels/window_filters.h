#pragma once

// Filters on window sums. Their cost does not grow with the radius.

#include "gpu/kernels/window_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

void boxMean(ConstView source, View target, const SquareWindow& window, const Stream& stream);
void localDeviation(ConstView source, View target, const AmplifiedWindow& settings, const Stream& stream);
void localThreshold(ConstView source, View target, const Thresholding& settings, const Stream& stream);
void flatten(ConstView source, View target, const Flattening& settings, const Stream& stream);
void guidedFilter(ConstView source, View target, const Guiding& settings, const Stream& stream);

}  // namespace warplight::gpu
