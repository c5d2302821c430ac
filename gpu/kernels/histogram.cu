#include "gpu/kernels/counting.cuh"
#include "gpu/kernels/histogram.h"

namespace warplight::gpu {

Buffer countEvenly(ConstView source, Tones tones, const Tiling& tiling, const EvenBins& bins, const Stream& stream) {
    Buffer histograms;
    withToneType(source.format, tones, [&]<class T, int kPlanes>(T, std::integral_constant<int, kPlanes>) {
        histograms = bins.areBytes(kSampleOf<T>)
                         ? countTones<std::uint8_t, kPlanes>(source, tiling, ValueBins<std::uint8_t>{}, stream)
                         : countTones<T, kPlanes>(source, tiling, bins, stream);
    });
    return histograms;
}

}  // namespace warplight::gpu
