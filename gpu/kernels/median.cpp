#include "gpu/kernels/median.h"

#include "gpu/kernels/median_paths.h"

namespace warplight::gpu {

void median(ConstView source, View target, int radius, const Stream& stream) {
    if (radius <= kLargestNetworkRadius) return medianByNetwork(source, target, radius, stream);
    medianByBitPlanes(source, target, radius, stream);
}

}  // namespace warplight::gpu
