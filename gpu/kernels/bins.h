#pragma once

// The ways in which a histogram sorts samples. Both back ends compile this.
//
// Each kind has a `count`, and `forTone(tone)`, which gives the function from a sample to its bin or to kNoBin.

#include "gpu/kernels/tone_math.h"

namespace warplight {

constexpr int kNoBin = -1;
constexpr int kMostBins = 1 << 16;

/// Evenly spaced bins. The outer two also take the samples beyond them; NaN and infinity go nowhere.
struct EvenBins {
    /// `centres` are those of the first and the last bin.
    constexpr EvenBins(const Levels& centres, int bins)
        : count(bins),
          first(static_cast<float>(centres.black)),
          perValue(centres.span() > 0 ? static_cast<float>((bins - 1) / centres.span()) : 0) {}

    int count;
    float first;
    float perValue;

    /// Whether each sample is the number of its own bin, which is quicker to count.
    constexpr bool areBytes(Sample sample) const {
        return sample == Sample::U8 && count == 256 && first == 0 && perValue == 1;
    }

    /// Whole at the centre of a bin.
    WARPLIGHT_PORTABLE float position(float sample) const {
        return limited(product(sample - first, perValue), 0, static_cast<float>(count - 1));
    }

    template <class T>
    WARPLIGHT_PORTABLE int operator()(T sample) const {
        const int bin = nearestSample<std::uint16_t>(position(sample));
        return isFinite(sample) ? bin : kNoBin;
    }
    constexpr EvenBins forTone(int) const { return *this; }
};

/// One bin for each value of an integer type.
template <class T>
struct ValueBins {
    static constexpr int count = 1 << (8 * sizeof(T));  // NOLINT(readability-identifier-naming): as in EvenBins

    constexpr int operator()(T sample) const { return sample; }
    WARPLIGHT_PORTABLE int operator()(float luma) const { return nearestSample<T>(luma); }
    constexpr ValueBins forTone(int) const { return *this; }
};

/// Equal rectangles that cover an image. Where they overhang its right and bottom edges, they see it mirrored.
struct Tiling {
    int columns = 1;
    int rows = 1;
    int tileWidth = 0;
    int tileHeight = 0;

    static constexpr Tiling whole(const Format& format) { return {1, 1, format.width, format.height}; }
    constexpr int tiles() const { return columns * rows; }
};

}  // namespace warplight
