#include <algorithm>

#include "gpu/kernels/separable.cuh"
#include "gpu/kernels/separable.h"

namespace warplight::gpu {
namespace {

/// Pads the taps with zeros up to the first of the radii that holds them.
template <class T, int kRadius, int... kLarger>
void convolveWithRadius(ConstView source, View target, const Separable& filter, const Stream& stream) {
    if constexpr (sizeof...(kLarger) > 0)
        if (std::max(filter.across.size(), filter.down.size()) / 2 > kRadius)
            return convolveWithRadius<T, kLarger...>(source, target, filter, stream);

    SeparablePass<2 * kRadius + 1> pass{.bias = filter.bias, .origin = -kRadius, .border = filter.border};
    std::ranges::copy(filter.across, pass.across + kRadius - filter.across.size() / 2);
    std::ranges::copy(filter.down, pass.down + kRadius - filter.down.size() / 2);
    launchSeparable<T, T>("separable convolution", source, {target, source, filter.sharpening}, pass, stream);
}

}  // namespace

void convolveSeparable(ConstView source, View target, const Separable& filter, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        // Few 8-bit kernels come this way, so they get fewer sizes.
        if constexpr (sizeof(T) == 1) {
            convolveWithRadius<T, 18, kLargestSeparableRadius>(source, target, filter, stream);
        } else {
            convolveWithRadius<T, 4, 8, 12, 18, 28, kLargestSeparableRadius>(source, target, filter, stream);
        }
    });
}

}  // namespace warplight::gpu
