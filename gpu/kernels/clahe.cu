// CLAHE counts the tiles, makes their curves with a thread for each bin, and blends.
//
// A blending block owns a share of one cell, whose pixels all use the same four curves. In shared memory the four
// values of a bin lie side by side as floats, so a pixel takes one 16-byte look-up and no conversion, and eight copies
// keep the look-ups free of bank conflicts on any picture.

#include <algorithm>

#include <cub/block/block_scan.cuh>

#include "gpu/kernels/clahe.h"
#include "gpu/kernels/histogram.h"
#include "gpu/kernels/tone_walks.cuh"

namespace warplight::gpu {
namespace {

struct BlendTuning {
    static constexpr int kThreads = kClaheBins;
    static constexpr int kCopies = 8;                   ///< The lanes that the banks serve at once with 16 bytes each.
    static constexpr int kBlocksPerMultiprocessor = 8;  ///< More than fit, because cells differ in size.
    static constexpr int kLeastPacksPerBlock = kThreads;
};

struct BlendPlan {
    ClaheAxis across;
    ClaheAxis down;
    EvenBins bins;
    LumaChange changeLuma;
    float blocksPerPixel;

    WARPLIGHT_PORTABLE unsigned blocksFor(int width, int height) const {
        return static_cast<unsigned>(ceilf(static_cast<float>(width) * height * blocksPerPixel));
    }
};

__global__ __launch_bounds__(kClaheBins) void curvesKernel(const unsigned* histograms, ClaheCurves curves,
                                                           float* values) {
    using Scan = cub::BlockScan<unsigned, kClaheBins, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage[2];
    const unsigned index = blockIdx.x * kClaheBins + threadIdx.x;
    const unsigned count = histograms[index];
    unsigned upTo = 0;
    unsigned samples = 0;
    unsigned kept = 0;
    Scan(storage[0]).InclusiveSum(count, upTo, samples);
    Scan(storage[1]).InclusiveSum(min(count, curves.limit(samples)), upTo, kept);
    values[index] = curves.at(threadIdx.x, upTo, kept, samples);
}

/// This thread's bin of the four curves around a cell.
__device__ Corners cornersOfBin(const float* curves, const BlendPlan& plan, int2 cell) {
    Corners corners;
#pragma unroll
    for (int corner = 0; corner < 4; ++corner) {
        const int column = corner % 2 == 0 ? ClaheAxis::tileBefore(cell.x) : plan.across.tileAfter(cell.x);
        const int row = corner < 2 ? ClaheAxis::tileBefore(cell.y) : plan.down.tileAfter(cell.y);
        corners.values[corner] = curves[(row * plan.across.tiles + column) * kClaheBins + threadIdx.x];
    }
    return corners;
}

template <class T, int kPlanes, bool kRounded>
__global__ __launch_bounds__(BlendTuning::kThreads) void blendKernel(Planes<const T> source, Planes<T> target,
                                                                     const __grid_constant__ BlendPlan plan,
                                                                     const float* curves) {
    constexpr int kCopies = BlendTuning::kCopies;
    __shared__ Corners table[kClaheBins][kCopies];

    const int tone = blockIdx.z;
    const int2 cell{static_cast<int>(blockIdx.y % plan.across.cells()),
                    static_cast<int>(blockIdx.y / plan.across.cells())};
    const int left = plan.across.starts[cell.x];
    const int top = plan.down.starts[cell.y];
    const PixelArea area{left, top, plan.across.starts[cell.x + 1] - left, plan.down.starts[cell.y + 1] - top};
    const BlockShare share{blockIdx.x, min(plan.blocksFor(area.width, area.height), gridDim.x)};
    if (share.part >= share.parts) return;

    const Corners own = cornersOfBin(curves + tone * plan.across.tiles * plan.down.tiles * kClaheBins, plan, cell);
#pragma unroll
    for (int copy = 0; copy < kCopies; ++copy) table[threadIdx.x][(threadIdx.x + copy) % kCopies] = own;
    __syncthreads();

    forEachPixelIn<kPlanes, false>(source, tone, area, share, [&](auto pixels, int2 at) {
        const float down = plan.down.weight(cell.y, static_cast<float>(at.y));
        pixels.mapTones(plan.changeLuma, [&](int i, auto value) {
            const float across = plan.across.weight(cell.x, static_cast<float>(at.x) + i);
            const auto curveAt = [&](int bin) {
                return Corners(table[bin][threadIdx.x % kCopies]).blend(across, down);
            };
            if constexpr (kRounded) {
                return nearestSample<T>(curveAt(value));
            } else {
                const BetweenBins between(plan.bins, value);
                return toSample<decltype(value)>(between.mix(curveAt(between.lower), curveAt(between.lower + 1)));
            }
        });
        pixels.store(target, tone, at);
    });
}

template <class T, int kPlanes>
void blendCurves(ConstView source, View target, const Tiling& tiling, const ClaheCurves& curves, const float* values,
                 const Levels& levels, const Stream& stream) {
    const Format& format = source.format;
    const int tones = format.channels / kPlanes;
    const int blocks = stream.device().multiprocessors * BlendTuning::kBlocksPerMultiprocessor;
    const std::size_t pixelsPerBlock =
        std::max<std::size_t>(format.pixels() * tones / blocks, BlendTuning::kLeastPacksPerBlock * kPackSize<T>);
    const BlendPlan plan{{tiling.columns, tiling.tileWidth, format.width},
                         {tiling.rows, tiling.tileHeight, format.height},
                         curves.bins,
                         LumaChange(levels),
                         1.F / static_cast<float>(pixelsPerBlock)};
    const dim3 grid(plan.blocksFor(tiling.tileWidth, tiling.tileHeight), plan.across.cells() * plan.down.cells(),
                    tones);
    const auto kernel = curves.rounded ? blendKernel<T, kPlanes, sizeof(T) == 1> : blendKernel<T, kPlanes, false>;
    launch("blend tile curves", kernel, {grid, BlendTuning::kThreads}, stream, source, target, plan, values);
}

}  // namespace

void clahe(ConstView source, View target, Tones tones, const Tiling& tiling, double clip, const Levels& levels,
           const Stream& stream) {
    const ClaheCurves curves(clip, source.format.sample, levels);
    const Buffer histograms = countEvenly(source, tones, tiling, curves.bins, stream);
    const int curveCount = toneCount(source.format, tones) * tiling.tiles();
    const Buffer values(sizeof(float) * kClaheBins * curveCount, stream);
    launch("tile curves", curvesKernel, {dim3(curveCount), kClaheBins}, stream, histograms.data<unsigned>(), curves,
           values.data<float>());
    withToneType(source.format, tones, [&]<class T, int kPlanes>(T, std::integral_constant<int, kPlanes>) {
        blendCurves<T, kPlanes>(source, target, tiling, curves, values.data<float>(), levels, stream);
    });
}

}  // namespace warplight::gpu
