#pragma once

// How alpha, NaN and infinity enter and leave a filter, for one pixel. Both back ends compile this.

#include <cstdint>

#include "gpu/kernels/arithmetic.h"

namespace warplight {

/// Each colour times the pixel's weight, then the weight: its alpha, or 0 if a sample is not finite.
template <int kChannels, class T>
WARPLIGHT_PORTABLE void weighPixel(const T* pixel, float* weighted) {
    constexpr int kColours = Format{.channels = kChannels}.colourChannels();
    bool finite = true;
    for (int c = 0; c < kChannels; ++c) finite = finite && isFinite(pixel[c]);
    const float alpha = kColours == kChannels ? 1 : pixel[kChannels - 1] * (1 / fullScale(kSampleOf<T>));
    for (int c = 0; c < kColours; ++c) weighted[c] = finite ? pixel[c] * alpha : 0;
    weighted[kColours] = finite ? alpha : 0;
}

/// Undoes weighPixel. A pixel that nothing reached becomes transparent black.
template <int kChannels, class T>
WARPLIGHT_PORTABLE void unweighPixel(const float* weighted, T* pixel) {
    constexpr int kColours = Format{.channels = kChannels}.colourChannels();
    constexpr float kLeastWeight = 1e-7F;
    const float weight = weighted[kColours] > kLeastWeight ? weighted[kColours] : 0;
    const float scale = weight > 0 ? 1 / weight : 0;
    for (int c = 0; c < kColours; ++c) pixel[c] = toSample<T>(weighted[c] * scale);
    if constexpr (kColours < kChannels)
        pixel[kColours] = toSample<T>((weight < 1 ? weight : 1) * fullScale(kSampleOf<T>));
}

/// The source index under the centre of target index `index`.
constexpr int nearestIndex(int index, int targetSize, int sourceSize) {
    if (targetSize == sourceSize) return index;
    return static_cast<int>((2 * std::int64_t{index} + 1) * sourceSize / (2 * std::int64_t{targetSize}));
}

/// The target channel that a source channel went into, where a filter may have turned colour into grey.
constexpr int matchingChannel(int channel, int sourceChannels, int targetChannels) {
    if (sourceChannels == targetChannels) return channel;
    return channel < 3 ? 0 : 1;
}

}  // namespace warplight
