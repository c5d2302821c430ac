#pragma once

// Filters that map each pixel by itself.

#include "gpu/kernels/tone_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// The target may have another sample type.
void applyCurve(ConstView source, View target, const Ramp& ramp, const Stream& stream);
void applyCurve(ConstView source, View target, const GammaCurve& curve, const Stream& stream);

/// White above `value`, and else black. The target may be the source.
void threshold(ConstView source, View target, float value, const Levels& levels, const Stream& stream);

/// From three planes to one.
void toGrey(ConstView source, View target, const Stream& stream);

}  // namespace warplight::gpu
