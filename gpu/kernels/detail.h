#pragma once

// What the filters that bring out detail need besides convolution.

#include "gpu/kernels/arithmetic.h"
#include "gpu/kernels/sharpening.h"
#include "gpu/runtime/image.h"

namespace warplight {

/// Sharpens one colour against its blur and the blurred weight, as gpu/kernels/transparency.h makes them. A sample
/// that is not finite, or has nothing visible around it, stays as it is.
template <class T>
WARPLIGHT_PORTABLE T sharpenWeighted(T sample, float blurred, float weight, Sharpening sharpening) {
    constexpr float kLeastWeight = 1e-4F;
    return isFinite(sample) && weight > kLeastWeight ? toSample<T>(sharpening(sample, blurred / weight)) : sample;
}

namespace gpu {

/// `weighted` has one plane more than the other two.
void sharpenWeighted(ConstView source, ConstView weighted, View target, Sharpening sharpening, const Stream& stream);

void toFloat(ConstView source, View target, const Stream& stream);
/// target = (first - second) * gain + bias, from float planes.
void subtract(ConstView first, ConstView second, View target, float gain, float bias, const Stream& stream);

}  // namespace gpu
}  // namespace warplight
