#include "gpu/kernels/median_paths.h"
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/sorting_networks.cuh"
#include "gpu/kernels/staged_tile.cuh"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

template <class T, int kRadius>
struct Network {
    static constexpr int kSide = 2 * kRadius + 1;
    static constexpr int kLanes = std::is_floating_point_v<T> ? 1 : 2;  ///< Samples in a register.
    static constexpr int kColumns = kRadius <= 3 ? 2 : 1;               ///< Of registers, for each thread.
    static constexpr int kStripWidth = kLanes * kColumns;
    static constexpr int kStripHeight = kRadius == 1 ? 16 : 32;

    static constexpr int kStripsAcross = 64;
    static constexpr int kStripsDown = 2;
    static constexpr int kThreads = kStripsAcross * kStripsDown;
    static constexpr int kTileWidth = kStripsAcross * kStripWidth;
    static constexpr int kTileHeight = kStripsDown * kStripHeight;

    using Tile = StagedTile<T, kTileWidth, roundUp(kRadius, kPackSize<T>)>;
    using Register = std::conditional_t<kLanes == 1, float, unsigned>;
    using Row = Run<Register, kSide>;
    using RowPair = Run<Register, 2 * kSide>;
};

/// Joins the sorted pairs of rows that two windows share, and keeps only what can be the median of either.
template <std::size_t kUnseen, class Shared, class RowPair>
__device__ __forceinline__ auto narrowDown(const Shared& shared, const RowPair* next) {
    constexpr std::size_t kPairSize = std::tuple_size_v<RowPair>;
    if constexpr (kUnseen < kPairSize) {
        return contenders<kUnseen>(shared);
    } else {
        return narrowDown<kUnseen - kPairSize>(merged(contenders<kUnseen>(shared), *next), next + 1);
    }
}

/// Two windows, one a row below the other, that move down together.
template <class Shape>
struct WindowPair {
    static constexpr int kSide = Shape::kSide;
    static constexpr int kPairs = kSide / 2;

    Shape::Row rows[kSide + 1] = {};    ///< Each sorted. The first and the last belong to one window only.
    Shape::RowPair pairs[kPairs] = {};  ///< The rows between them, merged two by two.

    __device__ void moveDown(const Shape::Row& upper, const Shape::Row& lower) {
#pragma unroll
        for (int i = 0; i + 1 < kSide; ++i) rows[i] = rows[i + 2];
        rows[kSide - 1] = upper;
        rows[kSide] = lower;
#pragma unroll
        for (int i = 0; i + 1 < kPairs; ++i) pairs[i] = pairs[i + 1];
        pairs[kPairs - 1] = merged(rows[kSide - 2], upper);
    }

    __device__ Run<typename Shape::Register, 2> medians() const {
        const auto shared = narrowDown<kSide*(kSide - 2)>(pairs[0], pairs + 1);
        return {merged(shared, rows[0])[kSide], merged(shared, rows[kSide])[kSide]};
    }
};

/// One row of each window in a strip. Neighbouring windows differ in one sample, so the others are sorted once.
template <class Shape, class T>
__device__ __forceinline__ Run<typename Shape::Row, Shape::kColumns> sortedRows(const T* samples) {
    constexpr int kSide = Shape::kSide;
    Run<typename Shape::Register, kSide + Shape::kColumns - 1> line{};
#pragma unroll
    for (std::size_t i = 0; i < line.size(); ++i) {
        line[i] = samples[i];
        if constexpr (Shape::kLanes == 2) line[i] += samples[i + Shape::kColumns] * 0x10000U;
    }
    if constexpr (Shape::kColumns == 1) {
        return {sorted(line)};
    } else {
        const auto shared = sorted(slice<1, kSide - 1>(line));
        return {merged(shared, slice<0, 1>(line)), merged(shared, slice<kSide, 1>(line))};
    }
}

// A thread owns a strip of up to four columns and walks down it, two rows a step. Each row of a window is sorted once
// and each pair of rows merged once; both then stay in registers for all the windows that contain them.
template <class T, int kRadius>
__global__ __launch_bounds__(Network<T, kRadius>::kThreads) void medianNetworkKernel(Planes<const T> source,
                                                                                     Planes<T> target, TileGrid grid) {
    using Shape = Network<T, kRadius>;
    constexpr int kColumns = Shape::kColumns;
    const typename Shape::Tile tile(dynamicShared<T>(), kRadius);
    tile.template load<Shape::kThreads>(source, blockIdx.y, grid.left(), grid.top(), Shape::kTileHeight,
                                        {kRadius, kRadius, kRadius}, Border::Clamp);
    awaitCopies();
    __syncthreads();

    const int column = threadIdx.x % Shape::kStripsAcross * Shape::kStripWidth;
    const int firstRow = threadIdx.x / Shape::kStripsAcross * Shape::kStripHeight;
    const int x = grid.left() + column;
    const int top = grid.top() + firstRow;
    if (x >= target.width) return;

    WindowPair<Shape> windows[kColumns];
    const int bottom = min(top + Shape::kStripHeight, target.height);
#pragma unroll 1
    for (int y = top - 2 * kRadius, row = firstRow - kRadius; y < bottom; y += 2, row += 2) {
        const auto upper = sortedRows<Shape>(&tile.at(column - kRadius, row));
        const auto lower = sortedRows<Shape>(&tile.at(column - kRadius, row + 1));
#pragma unroll
        for (int c = 0; c < kColumns; ++c) windows[c].moveDown(upper[c], lower[c]);
        if (y < top) continue;

        Pack<T, Shape::kStripWidth> results[2];
#pragma unroll
        for (int c = 0; c < kColumns; ++c) {
            const auto medians = windows[c].medians();
#pragma unroll
            for (int i = 0; i < 2; ++i) {
                results[i][c] = static_cast<T>(medians[i]);
                if constexpr (Shape::kLanes == 2) results[i][c + kColumns] = static_cast<T>(medians[i] >> 16U);
            }
        }
        target.store(blockIdx.y, x, y, results[0]);
        if (y + 1 < bottom) target.store(blockIdx.y, x, y + 1, results[1]);
    }
}

template <class T, int kRadius = 1>
void launchNetwork(ConstView source, View target, int radius, const Stream& stream) {
    if constexpr (kRadius < kLargestNetworkRadius)
        if (radius > kRadius) return launchNetwork<T, kRadius + 1>(source, target, radius, stream);
    using Shape = Network<T, kRadius>;
    const TileGrid grid(source.format, Shape::kTileWidth, Shape::kTileHeight);
    const std::size_t bytes = Shape::Tile::bytes(Shape::kTileHeight + 2 * kRadius);
    launch("median by network", medianNetworkKernel<T, kRadius>, {grid.blocks(), Shape::kThreads, bytes}, stream,
           source, target, grid);
}

}  // namespace

void medianByNetwork(ConstView source, View target, int radius, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { launchNetwork<T>(source, target, radius, stream); });
}

}  // namespace warplight::gpu
