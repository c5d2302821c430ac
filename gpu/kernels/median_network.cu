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
    static constexpr int kTallestStrip = 32;
    /// A strip is one word, so its bytes need no unpacking: each rides in the top of a half, and whatever lies below it
    /// can only break ties.
    static constexpr bool kBytesRide = sizeof(T) == 1 && kStripWidth == 4;

    static constexpr int kStripsAcross = 64;
    static constexpr int kStripsDown = 2;
    static constexpr int kThreads = kStripsAcross * kStripsDown;
    static constexpr int kTileWidth = kStripsAcross * kStripWidth;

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

    /// Of the upper window, 0, or the lower, 1. The compiler makes the part that they share only once.
    __device__ Shape::Register median(int which) const {
        return merged(narrowDown<kSide*(kSide - 2)>(pairs[0], pairs + 1), rows[which * kSide])[kSide];
    }
};

/// The samples of one row that a strip's windows cover. A register's second lane lies kColumns to the right.
template <class Shape, class T>
__device__ __forceinline__ auto lineAround(const T* strip) {
    constexpr int kCount = Shape::kSide + Shape::kColumns - 1;
    Run<typename Shape::Register, kCount> line{};
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
        const int x = i - Shape::kSide / 2;
        if constexpr (Shape::kBytesRide) {
            const auto* words = reinterpret_cast<const unsigned*>(strip) - 1 + (x + 3) / 4;
            line[i] = __funnelshift_r(words[0], words[1], (x + 3) % 4 * 8);
        } else if constexpr (Shape::kLanes == 2) {
            line[i] = strip[x] + strip[x + Shape::kColumns] * 0x10000U;
        } else {
            line[i] = strip[x];
        }
    }
    return line;
}

template <class Shape, class T>
__device__ __forceinline__ void storeRow(const typename Shape::Register (&row)[Shape::kColumns], T* strip) {
    if constexpr (Shape::kBytesRide) {
        *reinterpret_cast<unsigned*>(strip) = __byte_perm(row[0], row[1], 0x7351);
    } else {
        Pack<T, Shape::kStripWidth> samples;
#pragma unroll
        for (int c = 0; c < Shape::kColumns; ++c) {
            samples[c] = static_cast<T>(row[c]);
            if constexpr (Shape::kLanes == 2) samples[c + Shape::kColumns] = static_cast<T>(row[c] >> 16U);
        }
        *reinterpret_cast<decltype(samples)*>(strip) = samples;
    }
}

/// One row of each window in a strip. Neighbouring windows differ in one sample, so the others are sorted once.
template <class Shape, class T>
__device__ __forceinline__ Run<typename Shape::Row, Shape::kColumns> sortedRows(const T* strip) {
    constexpr int kSide = Shape::kSide;
    const auto line = lineAround<Shape>(strip);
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
                                                                                     Planes<T> target, TileGrid grid,
                                                                                     int stripHeight) {
    using Shape = Network<T, kRadius>;
    constexpr int kColumns = Shape::kColumns;
    const typename Shape::Tile tile(dynamicShared<T>(), kRadius);
    tile.template load<Shape::kThreads>(source, blockIdx.y, grid.left(), grid.top(), Shape::kStripsDown * stripHeight,
                                        {kRadius, kRadius, kRadius}, Border::Clamp);
    awaitCopies();
    __syncthreads();

    const int column = threadIdx.x % Shape::kStripsAcross * Shape::kStripWidth;
    const int firstRow = threadIdx.x / Shape::kStripsAcross * stripHeight;
    const int x = grid.left() + column;
    const int top = grid.top() + firstRow;
    if (x >= target.width) return;

    WindowPair<Shape> windows[kColumns];
    const int rows = min(stripHeight, target.height - top);
    auto* out = reinterpret_cast<std::byte*>(target.row(blockIdx.y, top) + x);
#pragma unroll 1
    for (int row = -2 * kRadius; row < rows; row += 2) {
        const auto upper = sortedRows<Shape>(&tile.at(column, firstRow + row + kRadius));
        const auto lower = sortedRows<Shape>(&tile.at(column, firstRow + row + kRadius + 1));
#pragma unroll
        for (int c = 0; c < kColumns; ++c) windows[c].moveDown(upper[c], lower[c]);
        if (row < 0) continue;

#pragma unroll
        for (int i = 0; i < 2; ++i, out += target.pitch) {
            typename Shape::Register medians[kColumns];
#pragma unroll
            for (int c = 0; c < kColumns; ++c) medians[c] = windows[c].median(i);
            if (i == 0 || row + 1 < rows) storeRow<Shape>(medians, reinterpret_cast<T*>(out));
        }
    }
}

template <class T, int kRadius = 1>
void launchNetwork(ConstView source, View target, int radius, const Stream& stream) {
    if constexpr (kRadius < kLargestNetworkRadius)
        if (radius > kRadius) return launchNetwork<T, kRadius + 1>(source, target, radius, stream);
    using Shape = Network<T, kRadius>;
    const auto gridFor = [&](int rows) {
        return TileGrid(source.format, Shape::kTileWidth, Shape::kStripsDown * rows);
    };
    // Tall strips share the most work, but a small image needs short ones to occupy the whole device.
    const unsigned enoughBlocks = 8 / kRadius * stream.device().multiprocessors / source.format.channels;
    int stripHeight = Shape::kTallestStrip;
    while (stripHeight > 4 && gridFor(stripHeight).blocks().x < enoughBlocks) stripHeight /= 2;

    const TileGrid grid = gridFor(stripHeight);
    const std::size_t bytes = Shape::Tile::bytes(Shape::kStripsDown * stripHeight + 2 * kRadius);
    launch("median by network", medianNetworkKernel<T, kRadius>, {grid.blocks(), Shape::kThreads, bytes}, stream,
           source, target, grid, stripHeight);
}

}  // namespace

void medianByNetwork(ConstView source, View target, int radius, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { launchNetwork<T>(source, target, radius, stream); });
}

}  // namespace warplight::gpu
