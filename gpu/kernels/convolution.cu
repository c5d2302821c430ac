#include <vector>

#include "gpu/kernels/convolution.h"
#include "gpu/kernels/staged_tile.cuh"
#include "gpu/kernels/stencil.h"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

/// With the largest kernel, the tile just fills Turing's shared memory.
struct Tuning {
    static constexpr int kSide = 64;
    static constexpr int kRowsPerThread = 16;
    static constexpr int kThreads = kSide * kSide / kRowsPerThread;
    static constexpr int kLargestGroup = 8;
};

using Tile = StagedTile<float, Tuning::kSide, 32>;
using TapGroup = Pack<float, Tuning::kLargestGroup>;

// A thread owns 16 results in one column, so a warp's reads never share a bank. The kernel's columns are cut into
// groups of taps, and each sample that is read serves every tap of a group.
template <class T, int kGroup>
__global__ __launch_bounds__(Tuning::kThreads) void convolveKernel(Planes<const T> source, Planes<T> target,
                                                                   TileGrid grid, const TapGroup* __restrict__ taps,
                                                                   Halo halo, float bias, Border border) {
    const int plane = static_cast<int>(blockIdx.y);
    const int left = grid.left();
    const int top = grid.top();
    const Tile tile(dynamicShared<float>(), halo.above);
    tile.load<Tuning::kThreads>(source, plane, left, top, Tuning::kSide, halo, border);
    awaitCopies();
    __syncthreads();

    const int x = static_cast<int>(threadIdx.x % Tuning::kSide);
    const int y = static_cast<int>(threadIdx.x / Tuning::kSide) * Tuning::kRowsPerThread;
    if (left + x >= target.width || top + y >= target.height) return;

    float totals[Tuning::kRowsPerThread] = {};
    for (int dx = -halo.across; dx <= halo.across; ++dx) {
        // Summing each column by itself keeps the rounding of thousands of terms under a 16-bit level.
        float sums[Tuning::kRowsPerThread] = {};
#pragma unroll 1
        for (int dy = -halo.above; dy <= halo.below; dy += kGroup) {
            const TapGroup weights = *taps++;
#pragma unroll
            for (int i = 0; i < Tuning::kRowsPerThread + kGroup - 1; ++i) {
                const float sample = tile.at(x + dx, y + dy + i);
#pragma unroll
                for (int tap = 0; tap < kGroup; ++tap)
                    if (i >= tap && i - tap < Tuning::kRowsPerThread) sums[i - tap] += weights[tap] * sample;
            }
        }
#pragma unroll
        for (int i = 0; i < Tuning::kRowsPerThread; ++i) totals[i] += sums[i];
    }
#pragma unroll
    for (int i = 0; i < Tuning::kRowsPerThread; ++i)
        if (top + y + i < target.height) target.row(plane, top + y + i)[left + x] = toSample<T>(totals[i] + bias);
}

/// Takes the group size that costs least, counting each group's reads as two more taps.
template <class T, int kGroup, int... kOthers>
void convolveInGroups(ConstView source, View target, const Dense& kernel, const Stream& stream) {
    const auto cost = [&](int group) { return divideUp(kernel.height, group) * (group + 2); };
    if constexpr (sizeof...(kOthers) > 0)
        if (((cost(kOthers) < cost(kGroup)) || ...))
            return convolveInGroups<T, kOthers...>(source, target, kernel, stream);

    const int groups = divideUp(kernel.height, kGroup);
    std::vector<TapGroup> taps(static_cast<std::size_t>(groups) * kernel.width);
    for (int y = 0; y < kernel.height; ++y)
        for (int x = 0; x < kernel.width; ++x)
            taps[x * groups + y / kGroup].samples[y % kGroup] =
                static_cast<float>(kernel.weights[y * kernel.width + x]);

    const Halo halo{kernel.width / 2, kernel.height / 2, groups * kGroup - 1 - kernel.height / 2};
    const TileGrid grid(source.format, Tuning::kSide, Tuning::kSide);
    launch("convolution", convolveKernel<T, kGroup>,
           {grid.blocks(), Tuning::kThreads, Tile::bytes(halo.above + Tuning::kSide + halo.below)}, stream, source,
           target, grid, bufferOf<TapGroup>(taps, stream).data<TapGroup>(), halo, kernel.bias, kernel.border);
}

}  // namespace

void convolve(ConstView source, View target, const Dense& kernel, const Stream& stream) {
    if (kernel.width == 3 && kernel.height == 3) return detail::convolve3x3(source, target, kernel, stream);
    if (source.format.sample == Sample::U8 && detail::convolveBytes(source, target, kernel, stream)) return;
    withSampleType(source.format.sample, [&]<class T>(T) {
        convolveInGroups<T, 3, 5, 7, Tuning::kLargestGroup>(source, target, kernel, stream);
    });
}

}  // namespace warplight::gpu
