#pragma once

#include "gpu/runtime/image.h"

namespace warplight {

/// Float colours times their pixel's weight, then one channel of weights.
constexpr Format weightedFormat(const Format& format) {
    return {format.width, format.height, format.colourChannels() + 1, Sample::F32};
}

namespace gpu {

void weigh(ConstView source, View weighted, const Stream& stream);
void unweigh(ConstView weighted, View target, const Stream& stream);

/// For float images: copies, with `replacement` in place of NaN and infinity.
void replaceNonFinite(ConstView source, View target, float replacement, const Stream& stream);
/// For float images: puts the source's NaN and infinity back at their places in the target.
void restoreNonFinite(ConstView source, View target, const Stream& stream);

}  // namespace gpu
}  // namespace warplight
