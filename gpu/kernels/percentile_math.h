#pragma once

// Exact percentiles by radix selection. Both back ends compile this.
//
// Samples are read as unsigned keys that sort as they do. Each pass over the image counts one digit of the keys whose
// earlier digits match, and so finds the next digit of the answer. No outlier can blur it, as it would with even bins.

#include "gpu/kernels/bins.h"
#include "gpu/kernels/sample_bits.h"

namespace warplight {

/// Which two percentiles to find.
struct Percentiles {
    double shares[2];     ///< From 0 to 1, the lower first.
    bool pooled = false;  ///< Of all tones together, instead of each one's own.
};

/// The search for one percentile.
struct RankSearch {
    std::uint32_t digits = 0;  ///< Those found so far; in the end, the key.
    std::uint64_t rank = 0;    ///< Among the keys that start with them.

    /// Before the first pass. It takes the nearest rank, so the answer is one of the samples.
    static WARPLIGHT_PORTABLE RankSearch start(double share, std::uint64_t samples) {
        return {0, samples == 0 ? 0 : static_cast<std::uint64_t>(rint(share * static_cast<double>(samples - 1)))};
    }

    /// `before` keys have a lower digit than the one in which the rank lies.
    constexpr RankSearch narrowedTo(std::uint32_t digit, int bits, std::uint64_t before) const {
        return {(digits << bits) + digit, rank - before};
    }
};

/// Both searches of one tone.
struct Extent {
    RankSearch ends[2];

    /// After the last pass. Its span is not positive if the two are equal, or if there was no finite sample.
    template <class T>
    WARPLIGHT_PORTABLE Levels levels() const {
        return {static_cast<double>(sampleOfSortKey<T>(ends[0].digits)),
                static_cast<double>(sampleOfSortKey<T>(ends[1].digits))};
    }
};

/// The bins of one pass: the digits for the lower search and, once the two have parted, those for the upper one.
template <class T, int kBits>
struct DigitBins {
    static constexpr int kDigits = 1 << kBits;
    static constexpr int kPasses = 8 * sizeof(T) / kBits;
    static constexpr int count = kPasses > 1 ? 2 * kDigits : kDigits;  // NOLINT(readability-identifier-naming)

    int pass;
    const Extent* extents;  ///< For each tone; the first pass does not read them.

    struct BinOf {
        int shift;
        std::uint32_t lower;
        std::uint32_t upper;

        /// Where the digits of search `end` start.
        constexpr int firstBin(int end) const { return end == 1 && lower != upper ? kDigits : 0; }

        WARPLIGHT_PORTABLE int operator()(T sample) const {
            if constexpr (kPasses == 1) return sample;
            const std::uint32_t key = sortKeyOf(sample) >> shift;
            const std::uint32_t leading = key >> kBits;
            const int digit = key % kDigits;
            const int bin = leading == lower ? digit : leading == upper ? kDigits + digit : kNoBin;
            return isFinite(sample) ? bin : kNoBin;
        }
    };

    WARPLIGHT_PORTABLE BinOf forTone(int tone) const {
        const int shift = (kPasses - 1 - pass) * kBits;
        if (pass == 0) return {shift, 0, 0};
        return {shift, extents[tone].ends[0].digits, extents[tone].ends[1].digits};
    }
};

/// The ramp that takes the percentiles to black and white. If they are equal, it changes nothing.
template <class T>
WARPLIGHT_PORTABLE Ramp stretchingRamp(const Extent& extent, const Levels& levels, Beyond beyond) {
    const Levels found = extent.levels<T>();
    return found.span() > 0 ? Ramp(found, levels, beyond) : Ramp();
}

}  // namespace warplight
