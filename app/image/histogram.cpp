#include "app/image/histogram.h"

#include <algorithm>
#include <numeric>

#include "app/image/counting.h"
#include "gpu/kernels/histogram.h"

namespace warplight {
namespace {

/// Integers are dealt out evenly, 16 to each of 256 bins for 12 bits, so that no bin stands out for being wider.
Levels binCentres(Sample sample, int bins, const Levels& levels) {
    const double valuesPerBin = sample == Sample::F32 ? 1 : std::max((levels.span() + 1) / bins, 1.);
    const double inset = (valuesPerBin - 1) / 2;
    return {levels.black + inset, levels.white - inset};
}

Histogram byChannel(const std::vector<std::uint32_t>& counts, int bins, const Levels& centres, const Levels& levels) {
    Histogram histogram{.centres = centres, .levels = levels};
    for (auto first = counts.begin(); first != counts.end(); first += bins)
        histogram.channels.emplace_back(first, first + bins);
    return histogram;
}

}  // namespace

Levels Histogram::quantiles(double low, double high) const {
    std::vector<double> cumulative(bins());
    for (const auto& counts : channels) std::ranges::transform(cumulative, counts, cumulative.begin(), std::plus());
    std::partial_sum(cumulative.begin(), cumulative.end(), cumulative.begin());
    if (cumulative.back() == 0) return centres;
    const auto valueAt = [&](double share) {
        const auto bin = std::ranges::upper_bound(cumulative, std::round(share * (cumulative.back() - 1)));
        return centreOf(static_cast<int>(bin - cumulative.begin()));
    };
    return {valueAt(low), valueAt(high)};
}

Histogram histogramOf(const Image& image, int bins, const Levels& levels, const Job& job) {
    const Format format = image.format();
    const Levels centres = binCentres(format.sample, bins, levels);
    return byChannel(countEvenly(image.pixels, Tones::EachChannel, Tiling::whole(format), {centres, bins}, job), bins,
                     centres, levels);
}

Histogram histogramOf(const DeviceImage& image, int bins, const Levels& levels, const gpu::Stream& stream) {
    const Levels centres = binCentres(image.format().sample, bins, levels);
    const gpu::Buffer onDevice = gpu::countEvenly(image.pixels.view().colour(), Tones::EachChannel,
                                                  Tiling::whole(image.format()), {centres, bins}, stream);
    std::vector<std::uint32_t> counts(onDevice.bytes() / sizeof(std::uint32_t));
    gpu::copyBytes(onDevice.data(), counts.data(), onDevice.bytes(), stream);
    stream.wait();
    return byChannel(counts, bins, centres, levels);
}

}  // namespace warplight
