#pragma once

// Filters that read only a pixel and the eight around it.

#include "gpu/kernels/convolution.h"

namespace warplight {

/// The taps [-1 0 1] in one direction and [side centre side] in the other, times a scale.
struct Gradient {
    int side = 1;
    int centre = 2;
    float scale = 1;
    float bias = 0;
    Border border = Border::Mirror;
};

namespace gpu {

void gradientMagnitude(ConstView source, View target, const Gradient& gradient, const Stream& stream);

namespace detail {
void convolve3x3(ConstView source, View target, const Dense& kernel, const Stream& stream);
}  // namespace detail

}  // namespace gpu
}  // namespace warplight
