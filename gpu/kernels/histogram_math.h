#pragma once

// What equalization and Otsu's threshold make of a histogram. Both back ends compile this.

#include <bit>

#include "gpu/kernels/percentile_math.h"

namespace warplight {

/// Which part of float data gets the bins: that between two percentiles, and a margin of so many times its width.
struct FloatCover {
    Percentiles percentiles;
    double margin;
};

/// A few wild values must not squeeze the picture into one bin.
constexpr FloatCover kEqualizingCover{{{0.001, 0.999}}, 1};
/// Here the few may be the very foreground.
constexpr FloatCover kOtsuCover{{{0, 1}}, 0};

/// As many bins as 16 bits have, laid where float data lies.
struct FloatBins {
    static constexpr int count = kMostBins;  // NOLINT(readability-identifier-naming): as in EvenBins

    const Extent* extents;  ///< For each tone.
    double margin;
    Levels levels;  ///< They stand in where the percentiles are equal.

    WARPLIGHT_PORTABLE EvenBins forTone(int tone) const {
        const Levels found = extents[tone].levels<float>();
        return {found.span() > 0 ? Levels{found.at(-margin), found.at(1 + margin)} : levels, count};
    }
};

/// The finest bins there are for a sample type.
template <class T>
using FineBins = std::conditional_t<std::is_floating_point_v<T>, FloatBins, ValueBins<T>>;

// A tally sums up a range of bins. Tallies add in any order.

struct Occupancy {
    std::uint32_t samples = 0;
    int firstBin = kMostBins;  ///< That is not empty.

    static constexpr Occupancy of(int bin, std::uint32_t count) { return {count, count > 0 ? bin : kMostBins}; }
    constexpr Occupancy operator+(const Occupancy& other) const {
        return {samples + other.samples, firstBin < other.firstBin ? firstBin : other.firstBin};
    }
};

struct Moments {
    std::uint64_t samples = 0;
    std::uint64_t sum = 0;  ///< Of their bins' numbers.

    static constexpr Moments of(int bin, std::uint32_t count) { return {count, std::uint64_t{count} * bin}; }
    constexpr Moments operator+(const Moments& other) const { return {samples + other.samples, sum + other.sum}; }
};

/// Where one bin stands in its histogram.
template <class Tally>
struct Standing {
    Tally upTo;  ///< The bin, and all before it.
    Tally all;
};

/// The new value for each bin, in the arithmetic of cv::equalizeHist. For float it is a 16-bit share of the levels.
template <class T>
struct alignas(16) EqualizingTable {
    static constexpr bool kHoldsShares = std::is_floating_point_v<T>;
    static constexpr Levels kShares{0, 65535};
    using Entry = std::conditional_t<kHoldsShares, std::uint16_t, T>;

    Entry entries[FineBins<T>::count];
    bool flat;  ///< There is only one tone, so the image must stay as it is.

    WARPLIGHT_PORTABLE void fill(int bin, const Standing<Occupancy>& standing, const std::uint32_t* histogram,
                                 const Levels& levels) {
        const auto [upTo, all] = standing;
        const std::uint32_t darkest = all.samples > 0 ? histogram[all.firstBin] : 0;
        const std::uint32_t passed = upTo.samples > 0 ? upTo.samples - darkest : 0;
        const Levels range = kHoldsShares ? Levels(kShares) : levels;
        const float step = static_cast<float>(range.span()) / static_cast<float>(all.samples - darkest);
        entries[bin] = toSample<Entry>(product(static_cast<float>(passed), step) + static_cast<float>(range.black));
        if (bin == 0) flat = darkest == all.samples;
    }

    /// The function from a tone to its new value.
    template <class BinOf>
    WARPLIGHT_PORTABLE auto curve(BinOf binOf, const Levels& levels) const {
        return [this, binOf, toLevels = Ramp(Levels(kShares), levels, Beyond::Clamp)](auto tone) -> decltype(tone) {
            // kNoBin reads the last entry, and the engine puts such samples back.
            const Entry entry = entries[static_cast<Entry>(binOf(tone))];
            if constexpr (kHoldsShares) return toLevels(entry);
            return entry;
        };
    }
};

/// How well a threshold after one bin parts the histogram. The greatest score is Otsu's choice.
struct OtsuScore {
    static constexpr std::uint64_t kBinMask = kMostBins - 1;

    /// The variance between the classes, as a double's bits, which sort as it does. The lowest bits hold the bin
    /// instead, counted down, so that the first of several equal ones wins.
    static WARPLIGHT_PORTABLE std::uint64_t of(int bin, const Standing<Moments>& standing) {
        const auto [upTo, all] = standing;
        const auto dark = static_cast<double>(upTo.samples);
        const auto light = static_cast<double>(all.samples - upTo.samples);
        if (dark == 0 || light == 0) return kBinMask;
        const double gap = static_cast<double>(all.sum - upTo.sum) / light - static_cast<double>(upTo.sum) / dark;
        return (std::bit_cast<std::uint64_t>(dark * light * gap * gap) | kBinMask) - bin;
    }

    /// The greatest value of the dark class.
    template <class Bins>
    static WARPLIGHT_PORTABLE float threshold(std::uint64_t score, const Bins& bins) {
        const auto bin = static_cast<float>(~score & kBinMask);
        if constexpr (std::is_same_v<Bins, FloatBins>) {
            const EvenBins even = bins.forTone(0);
            return even.first + (bin + 0.5F) / even.perValue;
        } else {
            return bin;
        }
    }
};

}  // namespace warplight
