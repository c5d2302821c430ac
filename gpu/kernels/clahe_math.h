#pragma once

// CLAHE in the arithmetic of OpenCV's 8-bit one. Both back ends compile this.
//
// Every sample type gets the same 256 bins from black to white, so that the clip limit means the same for all. Deeper
// samples keep their precision, because their curves are not rounded and are read between the bins.

#include <algorithm>

#include "gpu/kernels/bins.h"

namespace warplight {

constexpr int kClaheBins = 256;
constexpr int kMostClaheTiles = 64;  ///< In each direction.

/// If either side does not divide evenly, OpenCV pads both, by up to a whole pixel for each tile.
constexpr Tiling claheTiling(const Format& format, int columns, int rows) {
    const int padding = format.width % columns != 0 || format.height % rows != 0 ? 1 : 0;
    return {columns, rows, format.width / columns + padding, format.height / rows + padding};
}

/// One direction of the grid. A cell reaches from the centre of one tile to that of the next, so there is one more of
/// them than of tiles, and all pixels of a cell blend the same four curves.
struct ClaheAxis {
    ClaheAxis(int tileCount, int tileSize, int pixels)
        : tiles(tileCount), perPixel(1.F / static_cast<float>(tileSize)) {
        for (int cell = 1; cell <= cells(); ++cell) {
            // Rounding in the weight can move the start a little.
            int pixel = (cell - 1) * tileSize + tileSize / 2;
            while (weight(cell, static_cast<float>(pixel - 1)) >= 0) --pixel;
            while (weight(cell, static_cast<float>(pixel)) < 0) ++pixel;
            starts[cell] = std::min(pixel, pixels);
        }
    }

    int tiles;
    float perPixel;
    int starts[kMostClaheTiles + 2] = {};  ///< The first pixel of each cell, and then the end of the last.

    constexpr int cells() const { return tiles + 1; }
    static constexpr int tileBefore(int cell) { return cell > 0 ? cell - 1 : 0; }
    constexpr int tileAfter(int cell) const { return cell < tiles ? cell : tiles - 1; }

    /// Of the tile after the cell: from 0 up to 1 for the cell's own pixels.
    WARPLIGHT_PORTABLE float weight(int cell, float pixel) const {
        return (product(pixel, perPixel) - 0.5F) - static_cast<float>(cell - 1);
    }
};

/// Makes a tile's curve: its cumulative histogram, with what exceeds the limit dealt out among all bins.
struct ClaheCurves {
    constexpr ClaheCurves(double clipLimit, Sample sample, const Levels& levels)
        : clip(clipLimit), bins(levels, kClaheBins), rounded(bins.areBytes(sample)), toLevels({0, 255}, levels) {}

    double clip;  ///< In multiples of a bin's mean count; 0 for no limit.
    EvenBins bins;
    bool rounded;  ///< Each sample is a bin, and each curve a table of bytes.
    Ramp toLevels;

    constexpr std::uint32_t limit(std::uint32_t samples) const {
        const double most = clip * samples / kClaheBins;
        return clip == 0 || most > samples ? samples : most < 1 ? 1 : static_cast<std::uint32_t>(most);
    }

    /// `keptUpTo` is the sum of the limited counts up to and including `bin`, and `kept` that of all.
    WARPLIGHT_PORTABLE float at(std::uint32_t bin, std::uint32_t keptUpTo, std::uint32_t kept,
                                std::uint32_t samples) const {
        if (samples == 0) return toLevels(static_cast<float>(bin));
        const std::uint32_t excess = samples - kept;
        const std::uint32_t odd = excess % kClaheBins;  // These go to evenly spaced bins, from the first.
        const std::uint32_t perSpacing =
            divideUp(1U << 16U, kClaheBins / std::max(odd, 1U));  // A division would not vectorize.
        const std::uint32_t oddPlaces = (bin * perSpacing >> 16U) + 1;
        const std::uint32_t sum = keptUpTo + excess / kClaheBins * (bin + 1) + (oddPlaces < odd ? oddPlaces : odd);
        const float value = product(static_cast<float>(sum), 255.F / static_cast<float>(samples));
        return rounded ? toSample<std::uint8_t>(value) : toLevels(value);
    }
};

/// One bin of the four curves around a cell.
struct alignas(16) Corners {
    float values[4];  ///< Top left, top right, bottom left, bottom right.

    WARPLIGHT_PORTABLE float blend(float right, float down) const {
        const float top = product(values[0], 1 - right) + product(values[1], right);
        const float bottom = product(values[2], 1 - right) + product(values[3], right);
        return product(top, 1 - down) + product(bottom, down);
    }
};

/// Where a sample lies on a curve that has a point for each bin.
struct BetweenBins {
    WARPLIGHT_PORTABLE BetweenBins(const EvenBins& bins, float sample) {
        const float position = bins.position(sample);
        const float whole = position < kClaheBins - 2 ? position : kClaheBins - 2;
        lower = static_cast<int>(whole);
        share = position - static_cast<float>(lower);
    }

    int lower;
    float share;  ///< Of the way to the next bin.

    WARPLIGHT_PORTABLE float mix(float atLower, float atNext) const {
        return atLower + product(atNext - atLower, share);
    }
};

}  // namespace warplight
