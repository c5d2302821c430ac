// CLAHE in two kernels: one counts the tiles, and the one below does the rest.
//
// A block owns a share of one cell, whose pixels all blend the same four curves. It makes these itself, a thread for
// each bin, which is quicker than launching a kernel for it. In shared memory the four values of a bin lie side by
// side, so a pixel takes one 16-byte look-up, and eight copies keep look-ups free of bank conflicts on any picture.

#include <algorithm>

#include <cub/block/block_scan.cuh>

#include "gpu/kernels/clahe.h"
#include "gpu/kernels/histogram.h"
#include "gpu/kernels/tones.cuh"

namespace warplight::gpu {
namespace {

struct ClaheTuning {
    static constexpr int kThreads = kClaheBins;
    static constexpr int kCopies = 8;  ///< The lanes that one pass over the banks serves with 16 bytes each.
    static constexpr int kBlocksPerMultiprocessor = 8;  ///< More than fit, because cells differ in size.
    static constexpr int kLeastPacksPerBlock = 2 * kThreads;
};

struct ClahePlan {
    ClaheAxis across;
    ClaheAxis down;
    ClaheCurves curves;
    LumaChange changeLuma;
    unsigned packsPerBlock;
};

struct CornerCounts {
    unsigned counts[4];

    __device__ CornerCounts operator+(CornerCounts other) const {
        for (int corner = 0; corner < 4; ++corner) other.counts[corner] += counts[corner];
        return other;
    }
};

/// This thread's bin of the four curves around a cell.
template <class T>
__device__ Corners cornersOfBin(const unsigned* histograms, const ClahePlan& plan, int2 cell) {
    using Scan = cub::BlockScan<CornerCounts, ClaheTuning::kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage storage;

    CornerCounts own;
    CornerCounts samples;
    for (int corner = 0; corner < 4; ++corner) {
        const int column = corner % 2 == 0 ? ClaheAxis::tileBefore(cell.x) : plan.across.tileAfter(cell.x);
        const int row = corner < 2 ? ClaheAxis::tileBefore(cell.y) : plan.down.tileAfter(cell.y);
        own.counts[corner] = histograms[(row * plan.across.tiles + column) * kClaheBins + threadIdx.x];
        samples.counts[corner] = static_cast<unsigned>(plan.across.tileSize) * plan.down.tileSize;
    }
    CornerCounts upTo;
    if constexpr (std::is_floating_point_v<T>) {  // NaN and infinity were not counted.
        Scan(storage).InclusiveSum(own, upTo, samples);
        __syncthreads();
    }

    for (int corner = 0; corner < 4; ++corner)
        own.counts[corner] = min(own.counts[corner], plan.curves.limit(samples.counts[corner]));
    CornerCounts kept;
    Scan(storage).InclusiveSum(own, upTo, kept);

    Corners corners;
    for (int corner = 0; corner < 4; ++corner)
        corners.values[corner] =
            plan.curves.at(threadIdx.x, upTo.counts[corner], kept.counts[corner], samples.counts[corner]);
    return corners;
}

/// The packs at a cell's sides are shared with its neighbours.
template <class T, int kPlanes>
__device__ void storeBetween(const PixelPack<T, kPlanes>& pixels, const Planes<T>& target, int firstPlane, int2 at,
                             int left, int right) {
    if (at.x >= left && at.x + kPackSize<T> <= right) return pixels.store(target, firstPlane, at);
#pragma unroll
    for (int i = 0; i < kPackSize<T>; ++i) {
        if (at.x + i < left || at.x + i >= right) continue;
#pragma unroll
        for (int plane = 0; plane < kPlanes; ++plane)
            target.row(firstPlane + plane, at.y)[at.x + i] = pixels.sample(plane, i);
    }
}

template <class T, int kPlanes, bool kRounded>
__global__ __launch_bounds__(ClaheTuning::kThreads) void blendKernel(Planes<const T> source, Planes<T> target,
                                                                     ClahePlan plan, const unsigned* histograms) {
    constexpr int kCount = kPackSize<T>;
    constexpr int kCopies = ClaheTuning::kCopies;
    __shared__ Corners table[kClaheBins][kCopies];

    const int tone = blockIdx.z;
    const int2 cell{static_cast<int>(blockIdx.y % plan.across.cells()),
                    static_cast<int>(blockIdx.y / plan.across.cells())};
    const int left = plan.across.start(cell.x);
    const int right = plan.across.start(cell.x + 1);
    const int top = plan.down.start(cell.y);
    const PackGrid<kCount> packs{left / kCount * kCount, top,
                                 static_cast<unsigned>(divideUp(right, kCount) - left / kCount),
                                 static_cast<unsigned>(plan.down.start(cell.y + 1) - top)};
    const Share share{blockIdx.x, min(divideUp(packs.size(), plan.packsPerBlock), gridDim.x)};
    if (left == right || share.part >= share.parts) return;

    const Corners own =
        cornersOfBin<T>(histograms + tone * plan.across.tiles * plan.down.tiles * kClaheBins, plan, cell);
    for (int copy = 0; copy < kCopies; ++copy) table[threadIdx.x][(threadIdx.x + copy) % kCopies] = own;
    __syncthreads();

    forEachPixelPack<kPlanes, kCount>(source, tone, packs, share, [&](PixelPack<T, kPlanes> pixels, int2 at) {
        const float down = plan.down.weight(cell.y, static_cast<float>(at.y));
        pixels.mapTones(plan.changeLuma, [&](int i, auto value) {
            const float across = plan.across.weight(cell.x, static_cast<float>(at.x) + i);
            const auto curveAt = [&](int bin) {
                return Corners(table[bin][threadIdx.x % kCopies]).blend(across, down);
            };
            if constexpr (kRounded) {
                return roundInRange<T>(curveAt(value));
            } else {
                const BetweenBins between(plan.curves.bins, value);
                return toSample<decltype(value)>(between.mix(curveAt(between.lower), curveAt(between.lower + 1)));
            }
        });
        storeBetween(pixels, target, tone, at, left, right);
    });
}

}  // namespace

void clahe(ConstView source, View target, Tones tones, const Tiling& tiling, double clip, const Levels& levels,
           const Stream& stream) {
    using Tuning = ClaheTuning;
    const Format& format = source.format;
    const ClaheCurves curves(clip, format.sample, levels);
    const Buffer histograms = countEvenly(source, tones, tiling, curves.bins, stream);

    withToneType(format, tones, [&]<class T, int kPlanes>(T, std::integral_constant<int, kPlanes>) {
        const int toneTotal = format.channels / kPlanes;
        const std::int64_t packsPerCell = std::int64_t{tiling.tileWidth / kPackSize<T> + 2} * (tiling.tileHeight + 1);
        const int blocks = stream.device().multiprocessors * Tuning::kBlocksPerMultiprocessor;
        const auto packsPerBlock =
            std::max<std::int64_t>(packsPerCell * tiling.tiles() * toneTotal / blocks, Tuning::kLeastPacksPerBlock);
        const ClahePlan plan{{tiling.columns, tiling.tileWidth, format.width},
                             {tiling.rows, tiling.tileHeight, format.height},
                             curves,
                             LumaChange(levels),
                             static_cast<unsigned>(packsPerBlock)};
        const dim3 grid(divideUp(packsPerCell, packsPerBlock), plan.across.cells() * plan.down.cells(), toneTotal);
        const auto kernel = curves.rounded ? blendKernel<T, kPlanes, sizeof(T) == 1> : blendKernel<T, kPlanes, false>;
        launch("blend tile curves", kernel, {grid, Tuning::kThreads}, stream, source, target, plan,
               histograms.data<unsigned>());
    });
}

}  // namespace warplight::gpu
