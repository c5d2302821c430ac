#include <algorithm>

#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/resize.h"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

constexpr int kRows = 8;
constexpr int kThreads = kRows * kWarpSize;
constexpr int kOwnColumns = 16;                 ///< Of the source, that a thread blends down.
constexpr int kSpan = kOwnColumns * kWarpSize;  ///< Columns of the source that shared memory holds at once.

/// An axis's taps, worked out on the device: the host would take longer over them than the device over the image.
struct TapTable {
    ResizeAxis axis;
    int* first;
    float* weights;  ///< The first tap of every result, then the second, and so on.

    constexpr unsigned entries() const { return axis.size() * axis.taps(); }
    __device__ float weight(int index, int tap) const { return __ldg(weights + (tap * axis.size() + index)); }
};

__global__ __launch_bounds__(kThreads) void tapTablesKernel(TapTable across, TapTable down) {
    const TapTable table = blockIdx.y == 0 ? across : down;
    const unsigned entry = blockIdx.x * kThreads + threadIdx.x;
    if (entry >= table.entries()) return;
    const int index = entry % table.axis.size();
    const int tap = entry / table.axis.size();
    table.weights[entry] = table.axis.weight(index, tap);
    if (tap == 0) table.first[index] = table.axis.firstTap(index);
}

/// A sample as a float, plus a constant that cancels in a difference. Converting an integer proper is much slower.
template <class T>
__device__ float biased(const Pack<unsigned>& pack, int index) {
    constexpr unsigned kTwoToThe23 = 0x4B000000;
    const unsigned word = pack[index * sizeof(T) / 4];
    if constexpr (std::is_floating_point_v<T>) return __uint_as_float(word);
    return __uint_as_float(
        __byte_perm(word, kTwoToThe23, sizeof(T) == 1 ? 0x7440 + index % 4 : 0x7410 + index % 2 * 0x22));
}

/// A warp resizes `count` columns of the source, from `start`, to row `y`.
template <class T>
__device__ void blendDown(const Planes<const T>& source, const TapTable& down, int start, int count, int y,
                          float (&row)[kSpan]) {
    constexpr int kCount = kPackSize<T>;
    constexpr int kPacks = kOwnColumns / kCount;
    const int column = threadIdx.x % kWarpSize * kCount;
    if (column >= count) return;
    const auto* line =
        reinterpret_cast<const std::byte*>(source.row(blockIdx.y, __ldg(down.first + y)) + start + column);
    const auto load = [&](int pack) {
        const int offset = column + pack * kWarpSize * kCount < count ? pack * kWarpSize : 0;
        return reinterpret_cast<const Pack<unsigned>*>(line)[offset];
    };

    Pack<unsigned> bases[kPacks];
#pragma unroll
    for (int pack = 0; pack < kPacks; ++pack) bases[pack] = load(pack);
    Pack<float, kCount> sums[kPacks] = {};
    float weights = down.weight(y, 0);
#pragma unroll 4 / kPacks
    for (int tap = 1; tap < down.axis.taps(); ++tap) {
        line += source.pitch;
        const float weight = down.weight(y, tap);
#pragma unroll
        for (int pack = 0; pack < kPacks; ++pack) {
            const Pack<unsigned> samples = load(pack);
#pragma unroll
            for (int i = 0; i < kCount; ++i)
                sums[pack][i] += weight * (biased<T>(samples, i) - biased<T>(bases[pack], i));
        }
        weights += weight;
    }

    const float scale = __fdividef(1, weights);
#pragma unroll
    for (int pack = 0; pack < kPacks; ++pack) {
#pragma unroll
        for (int i = 0; i < kCount; ++i)
            sums[pack][i] = biased<T>(bases[pack], i) - biased<T>({}, i) + sums[pack][i] * scale;
        *reinterpret_cast<Pack<float, kCount>*>(row + column + pack * kWarpSize * kCount) = sums[pack];
    }
}

struct ColumnSums {
    float bases[kRows] = {};
    float sums[kRows] = {};
    float weights = 0;

    /// Adds those taps of column `x` that lie in the span, which starts at column `start` of the source.
    __device__ void add(const TapTable& across, int x, const float (&span)[kRows][kSpan], int start) {
        const int offset = __ldg(across.first + x) - start;
        if (offset >= 0 && offset < kSpan) {
#pragma unroll
            for (int row = 0; row < kRows; ++row) bases[row] = span[row][offset];
            weights = across.weight(x, 0);
        }
        const int end = min(across.axis.taps(), kSpan - offset);
#pragma unroll 2
        for (int tap = max(-offset, 1); tap < end; ++tap) {
            const float weight = across.weight(x, tap);
#pragma unroll
            for (int row = 0; row < kRows; ++row) sums[row] += weight * (span[row][offset + tap] - bases[row]);
            weights += weight;
        }
    }
};

// A block owns eight rows of results. Each warp resizes the source's columns to one of these rows, into shared
// memory; each thread then blends one column of results, with one read of a weight for all eight rows. Nothing but the
// source and the result passes through global memory.
template <class T, bool kOneSpan>
__global__ __launch_bounds__(kThreads, kOneSpan ? 4 : 2) void resizeKernel(Planes<const T> source, Planes<T> target,
                                                                           TileGrid grid, TapTable across,
                                                                           TapTable down) {
    alignas(16) __shared__ float span[kRows][kSpan];
    const int left = grid.left();
    const int top = grid.top();
    const int right = min(left + grid.width(), target.width);
    const int end = across.first[right - 1] + across.axis.taps();
    const int x = left + threadIdx.x;
    const int warp = threadIdx.x / kWarpSize;

    ColumnSums column;
    for (int start = across.first[left] / kPackSize<T> * kPackSize<T>;; start += kSpan) {
        blendDown(source, down, start, end - start, min(top + warp, target.height - 1), span[warp]);
        __syncthreads();
        if (x < right) column.add(across, x, span, start);
        if (kOneSpan || start + kSpan >= end) break;
        __syncthreads();
    }

    if (x >= right) return;
    const float scale = __fdividef(1, column.weights);
#pragma unroll
    for (int row = 0; row < kRows; ++row)
        if (top + row < target.height)
            target.row(blockIdx.y, top + row)[x] = toSample<T>(column.bases[row] + column.sums[row] * scale);
}

/// A thread finds its columns once, for several rows.
template <class T>
void pickNearest(Planes<const T> source, Planes<T> target, const Stream& stream) {
    constexpr int kCount = 4 / sizeof(T);
    forEachPack<kCount>("resize to nearest", {target.width, divideUp(target.height, kRows), target.count}, stream,
                        [=] __device__(int plane, int x, int band) {
                            int columns[kCount];
                            for (int i = 0; i < kCount; ++i)
                                columns[i] = nearestIndex(min(x + i, target.width - 1), target.width, source.width);
                            const auto rowOf = [&](int row) { return min(band * kRows + row, target.height - 1); };
                            Pack<T, kCount> packs[kRows];
#pragma unroll
                            for (int row = 0; row < kRows; ++row) {
                                const T* samples =
                                    source.row(plane, nearestIndex(rowOf(row), target.height, source.height));
                                for (int i = 0; i < kCount; ++i) packs[row][i] = samples[columns[i]];
                            }
#pragma unroll
                            for (int row = 0; row < kRows; ++row)
                                if (band * kRows + row < target.height) target.store(plane, x, rowOf(row), packs[row]);
                        });
}

}  // namespace

void resize(ConstView source, View target, Resampling method, const Stream& stream) {
    if (method == Resampling::Nearest)
        return withSampleType(source.format.sample, [&]<class T>(T) { pickNearest<T>(source, target, stream); });
    TapTable across{{source.format.width, target.format.width, method}};
    TapTable down{{source.format.height, target.format.height, method}};
    const Buffer firsts(sizeof(int) * (across.axis.size() + down.axis.size()), stream);
    const Buffer weights(sizeof(float) * (across.entries() + down.entries()), stream);
    across.first = firsts.data<int>();
    down.first = across.first + across.axis.size();
    across.weights = weights.data<float>();
    down.weights = across.weights + across.entries();
    const dim3 tableBlocks(divideUp(std::max(across.entries(), down.entries()), kThreads), 2);
    launch("resize taps", tapTablesKernel, {tableBlocks, kThreads}, stream, across, down);

    // A tile has as many columns as find their taps in one span. Below a few, it would read more for its neighbours'
    // sake than for its own, so a far shrink takes several spans in turn.
    constexpr int kFewest = 8;
    const auto fitting =
        std::int64_t{kSpan - kOwnColumns - across.axis.taps()} * target.format.width / source.format.width;
    const TileGrid grid(target.format, std::clamp<std::int64_t>(fitting / kFewest * kFewest, kFewest, kThreads), kRows);
    withSampleType(source.format.sample, [&]<class T>(T) {
        launch("resize", fitting >= kFewest ? resizeKernel<T, true> : resizeKernel<T, false>, {grid.blocks(), kThreads},
               stream, source, target, grid, across, down);
    });
}

}  // namespace warplight::gpu
