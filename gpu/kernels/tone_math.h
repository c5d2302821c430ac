#pragma once

// The arithmetic of brightness and tone curves, for one sample or pixel. Both back ends compile this.

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "gpu/kernels/arithmetic.h"
#include "gpu/kernels/sample_bits.h"

namespace warplight {

/// A product that nvcc may not fuse with a following sum, so that it rounds as on the CPU.
WARPLIGHT_PORTABLE float product(float a, float b) {
#ifdef __CUDA_ARCH__
    return __fmul_rn(a, b);
#else
    return a * b;
#endif
}

/// One instruction for each end, on both processors. NaN becomes `least`.
WARPLIGHT_PORTABLE float limited(float value, float least, float most) {
#ifdef __CUDA_ARCH__
    return fminf(fmaxf(value, least), most);
#else
    const float raised = value > least ? value : least;
    return raised < most ? raised : most;
#endif
}

/// OpenCV's 8-bit way to YCrCb and back, in fixed point.
struct YCrCb {
    static constexpr int kShift = 14;
    static constexpr int kHalf = 1 << (kShift - 1);
    static constexpr int kYFromRed = 4899;
    static constexpr int kYFromGreen = 9617;
    static constexpr int kYFromBlue = 1868;
    static constexpr int kCrFromRed = 11682;
    static constexpr int kCbFromBlue = 9241;
    static constexpr int kRedFromCr = 22987;
    static constexpr int kGreenFromCr = -11698;
    static constexpr int kGreenFromCb = -5636;
    static constexpr int kBlueFromCb = 29049;
};

/// Luma of 16 bits is not rounded, because a steep curve would magnify the rounding.
template <class T>
using Luma = std::conditional_t<std::is_same_v<T, std::uint8_t>, T, float>;

/// Rec. 601 luma; for bytes, as in OpenCV's YCrCb. A neutral pixel keeps its value exactly.
template <class T>
WARPLIGHT_PORTABLE Luma<T> lumaOf(T red, T green, T blue) {
    if constexpr (std::is_same_v<T, std::uint8_t>) {
        return (YCrCb::kYFromRed * red + YCrCb::kYFromGreen * green + YCrCb::kYFromBlue * blue + YCrCb::kHalf) >>
               YCrCb::kShift;
    } else {
        return green + (product(red - green, 0.299F) + product(blue - green, 0.114F));
    }
}

/// Luma again; for bytes, as in OpenCV's grey, whose weights have one more bit.
template <class T>
WARPLIGHT_PORTABLE T greyOf(T red, T green, T blue) {
    if constexpr (std::is_same_v<T, std::uint8_t>) {
        return static_cast<T>((9798 * red + 19235 * green + 3735 * blue + (1 << 14)) >> 15);
    } else {
        return toSample<T>(lumaOf(red, green, blue));
    }
}

/// Gives a 16-bit or float pixel another luma, and keeps its chroma as far as that fits between black and white.
struct LumaChange {
    explicit constexpr LumaChange(const Levels& levels)
        : black(static_cast<float>(levels.black)), white(static_cast<float>(levels.white)) {}

    float black;
    float white;

    template <class T>
    WARPLIGHT_PORTABLE void operator()(T& red, T& green, T& blue, float luma, float newLuma) const {
        const float change = std::is_integral_v<T> || isFinite(luma) ? newLuma - luma : 0;
        red = toSample<T>(limited(red + change, black, white));
        green = toSample<T>(limited(green + change, black, white));
        blue = toSample<T>(limited(blue + change, black, white));
    }
};

/// What a histogram is taken of, and a tone curve applied to.
enum class Tones : std::uint8_t { EachChannel, Luma };

/// How many separate tones each pixel has.
constexpr int toneCount(const Format& format, Tones tones) {
    return tones == Tones::Luma ? 1 : format.colourChannels();
}

/// What a ramp does beyond its two ends.
enum class Beyond : std::uint8_t { Continue, Clamp };

/// The straight line that takes one pair of levels to another.
struct Ramp {
    /// Changes nothing.
    Ramp() = default;
    constexpr Ramp(const Levels& source, const Levels& target, Beyond beyond = Beyond::Continue)
        : from(static_cast<float>(source.black)),
          gain(static_cast<float>(target.span() / source.span())),
          to(static_cast<float>(target.black)) {
        if (beyond == Beyond::Continue) return;
        least = to;
        most = static_cast<float>(target.white);
    }

    float from = 0;
    float gain = 1;
    float to = 0;
    float least = std::numeric_limits<float>::lowest();
    float most = std::numeric_limits<float>::max();

    WARPLIGHT_PORTABLE float operator()(float sample) const {
        return limited(product(sample - from, gain) + to, least, most);
    }
};

/// A ramp that is bent in the middle: above 1, gamma brightens. Below black it is mirrored, to keep the sign.
struct GammaCurve {
    constexpr GammaCurve(const Levels& source, const Levels& target, double gamma, Beyond beyond)
        : toUnit(source, {0, 1}, beyond), exponent(static_cast<float>(1 / gamma)), fromUnit({0, 1}, target, beyond) {}

    Ramp toUnit;
    float exponent;
    Ramp fromUnit;

    WARPLIGHT_PORTABLE float operator()(float sample) const {
        const float unit = toUnit(sample);
#ifdef __CUDA_ARCH__
        return fromUnit(copysignf(__powf(fabsf(unit), exponent), unit));
#else
        return fromUnit(std::copysign(std::pow(std::abs(unit), exponent), unit));
#endif
    }
};

/// White above a threshold, and else black.
template <class T>
struct Cut {
    /// Whole for integer samples, so that they compare without a conversion.
    using Threshold = std::conditional_t<std::is_floating_point_v<T>, float, int>;

    WARPLIGHT_PORTABLE Cut(float value, const Levels& levels)
        : threshold(static_cast<Threshold>(std::is_floating_point_v<T> ? value : floorf(limited(value, -1, 65535)))),
          black(toSample<T>(static_cast<float>(levels.black))),
          white(toSample<T>(static_cast<float>(levels.white))) {}

    Threshold threshold;
    T black;
    T white;

    WARPLIGHT_PORTABLE T operator()(T sample) const { return sample > threshold ? white : black; }
};

}  // namespace warplight
