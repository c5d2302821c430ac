#pragma once

// The filters that take one tone curve from the whole image. Sources have no alpha, and nothing waits for the host.

#include "gpu/kernels/percentile_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

void equalize(ConstView source, View target, Tones tones, const Levels& levels, const Stream& stream);

void stretch(ConstView source, View target, const Percentiles& percentiles, const Levels& levels, Beyond beyond,
             const Stream& stream);

/// Of one plane. The target may be the source.
void thresholdByOtsu(ConstView source, View target, const Levels& levels, const Stream& stream);

}  // namespace warplight::gpu
