#pragma once

// The bilateral filter's arithmetic for one pixel. Both back ends compile this.

#include <bit>
#include <cmath>
#include <numbers>

#include "gpu/kernels/arithmetic.h"

namespace warplight {

/// A tile of four float planes with this halo just fits in Turing's shared memory.
constexpr int kLargestBilateralRadius = 15;

/// A neighbour within the radius weighs 2^-(distance^2 + difference^2). Both are scaled first, and the difference is
/// summed over the colours.
struct Bilateral {
    /// `sigma` is in pixels, and `sigmaTone` in sample values.
    Bilateral(int discRadius, double sigma, double sigmaTone)
        : radius(discRadius), distanceScale(scaleFor(sigma)), toneScale(scaleFor(sigmaTone)) {}

    int radius;
    float distanceScale;
    float toneScale;
    bool weighsByOpacity = false;  ///< Needed only if some pixel is translucent or not finite.

    /// How far the disc reaches up and down, `dx` columns from its centre.
    WARPLIGHT_PORTABLE int halfHeight(int dx) const {
        return static_cast<int>(sqrtf(static_cast<float>(radius * radius - dx * dx)));
    }

    /// Bounded, so that no difference overflows. NaN becomes a number too.
    template <class T>
    WARPLIGHT_PORTABLE float toneOf(T sample) const {
        if constexpr (!std::is_floating_point_v<T>) return sample * toneScale;
        constexpr auto kBound = std::bit_cast<unsigned>(1e9F);
        const float tone = sample * toneScale;
        const auto magnitude = std::bit_cast<unsigned>(fabsf(tone));
        return copysignf(std::bit_cast<float>(magnitude < kBound ? magnitude : kBound), tone);
    }

    /// Moves a sample by the weighted mean of its neighbours' differences, which leaves a flat area exactly as it is.
    template <class T>
    WARPLIGHT_PORTABLE T smoothed(T sample, float differences, float weights) const {
        return toSample<T>(sample + differences * (1 / (weights * toneScale)));
    }

private:
    static float scaleFor(double sigma) { return static_cast<float>(std::sqrt(std::numbers::log2e / 2) / sigma); }
};

/// From 0 to 1: the pixel's alpha, or 0 if any sample is not finite. `sample(c)` gives channel c.
template <class Read>
WARPLIGHT_PORTABLE float opacityOf(int channels, const Read& sample) {
    using T = decltype(sample(0));
    constexpr float kLeastSeen = 1e-7F;
    for (int c = 0; c < channels; ++c)
        if (!isFinite(sample(c))) return 0;
    const float alpha = channels % 2 == 0 ? sample(channels - 1) * (1 / fullScale(kSampleOf<T>)) : 1;
    return alpha < kLeastSeen ? 0 : (alpha < 1 ? alpha : 1);
}

}  // namespace warplight
