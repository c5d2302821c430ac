#include "app/image/counting.h"

namespace warplight {

std::vector<std::uint32_t> countEvenly(const cv::Mat& pixels, Tones tones, const Tiling& tiling, const EvenBins& bins,
                                       const Job& job) {
    const Sample sample = formatOf(pixels).sample;
    if (bins.areBytes(sample)) return countTones<std::uint8_t>(pixels, tones, tiling, ValueBins<std::uint8_t>{}, job);
    return withSampleType(sample, [&]<class T>(T) { return countTones<T>(pixels, tones, tiling, bins, job); });
}

}  // namespace warplight
