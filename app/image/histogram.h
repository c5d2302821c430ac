#pragma once

#include <cstdint>
#include <vector>

#include "app/image/bands.h"
#include "app/image/image.h"

namespace warplight {

/// How often each brightness occurs in each colour channel. Both back ends give the same counts.
///
/// Samples beyond the levels count in the outer bins. Alpha, NaN and infinity are left out.
struct Histogram {
    std::vector<std::vector<std::uint32_t>> channels;  ///< Grey, or red, green and blue.
    Levels centres;                                    ///< The sample values in the middle of the outer bins.
    Levels levels;                                     ///< Black and white.

    int bins() const { return static_cast<int>(channels.front().size()); }
    double centreOf(int bin) const { return centres.at(bin / (bins() - 1.)); }

    /// The values, to the nearest bin, below which lie the shares `low` and `high` (0 to 1) of all channels' samples.
    /// They are equal for a flat image.
    Levels quantiles(double low, double high) const;

    bool operator==(const Histogram&) const = default;
};

/// With 2 to 65,536 bins from black to white; 256 are the quickest.
Histogram histogramOf(const Image& image, int bins, const Levels& levels, const Job& job = {});
/// Waits for the stream.
Histogram histogramOf(const DeviceImage& image, int bins, const Levels& levels, const gpu::Stream& stream);

}  // namespace warplight
