#include "gpu/kernels/median.h"
#include "gpu/kernels/median_math.h"
#include "gpu/kernels/median_paths.h"
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

/// A cell is 8x4 samples. One bit of each makes a word, row after row; one result of each occupies a warp.
constexpr int kCellWidth = 8;
constexpr int kCellHeight = 4;
constexpr int kTileCells = 8;  ///< Each way.
constexpr int kThreads = 128;

/// The cells that the windows of one cell of results touch.
template <int kRadius>
struct Footprint {
    static constexpr int kAcross = divideUp(2 * kRadius, kCellWidth) + 1;
    static constexpr int kDown = divideUp(2 * kRadius, kCellHeight) + 1;
    static constexpr int kWords = kAcross * kDown;
    static constexpr int kTileAcross = kTileCells + kAcross - 1;
    static constexpr int kTileWords = kTileAcross * (kTileCells + kDown - 1);
};

/// Transposes each square of kBits x kBits bits, by swapping ever larger quadrants.
template <int kBits, int kStep = 1>
__device__ __forceinline__ void transposeBits(unsigned (&words)[kBits]) {
    if constexpr (kStep < kBits) {
        constexpr unsigned kLow = ~0U / ((1U << kStep) + 1);
#pragma unroll
        for (int i = 0; i < kBits; ++i) {
            if (i & kStep) continue;
            const unsigned first = words[i];
            const unsigned second = words[i | kStep];
            words[i] = (first & kLow) | (second << kStep & ~kLow);
            words[i | kStep] = (first >> kStep & kLow) | (second & ~kLow);
        }
        transposeBits<kBits, 2 * kStep>(words);
    }
}

template <class T, int kBits>
__device__ void sliceCell(const Planes<const T>& source, int left, int top, unsigned (&words)[kBits]) {
#pragma unroll
    for (int i = 0; i < kWarpSize; ++i) {
        const int x = min(max(left + i % kCellWidth, 0), source.width - 1);
        const int y = min(max(top + i / kCellWidth, 0), source.height - 1);
        words[i % kBits] |= sortKeyOf(source.row(blockIdx.y, y)[x]) << i / kBits * kBits;
    }
    transposeBits(words);
}

/// Those of the lowest `size` bits that lie from `first` up to, but not including, `end`.
__device__ unsigned bitsBetween(int first, int end, int size) {
    const auto below = [&](int bit) { return static_cast<unsigned>((1ULL << min(max(bit, 0), size)) - 1); };
    return below(end) & ~below(first);
}

/// Counting bits runs at a quarter of the speed of logic, so words go through a full adder two at a time, and only
/// its carries are counted.
template <int N>
__device__ __forceinline__ int countCommonBits(const unsigned (&a)[N], const unsigned (&b)[N]) {
    unsigned ones = a[0] & b[0];
    int twos = 0;
#pragma unroll
    for (int i = 1; i + 1 < N; i += 2) {
        const unsigned half = ones ^ (a[i] & b[i]);
        const unsigned sum = half ^ (a[i + 1] & b[i + 1]);
        twos += __popc((half & ~sum) | (~half & ones));
        ones = sum;
    }
    return 2 * twos + __popc(ones) + (N % 2 == 0 ? __popc(a[N - 1] & b[N - 1]) : 0);
}

/// Finds the key that has `above` of the candidates above it, from its highest bit to its lowest.
template <class Cells, int kBits>
__device__ unsigned selectKey(const unsigned (&planes)[kBits][Cells::kTileWords], int firstCell, int above,
                              unsigned (&candidates)[Cells::kWords]) {
    unsigned key = 0;
#pragma unroll 1
    for (int bit = kBits - 1; bit >= 0; --bit) {
        unsigned plane[Cells::kWords];
#pragma unroll
        for (int i = 0; i < Cells::kWords; ++i)
            plane[i] = planes[bit][firstCell + i / Cells::kAcross * Cells::kTileAcross + i % Cells::kAcross];
        const int ones = countCommonBits(candidates, plane);
        const auto ifOne = static_cast<unsigned>((above - ones) >> 31);  // All bits, or none.
        above -= ones & ~ifOne;
        key = 2 * key - ifOne;
#pragma unroll
        for (int i = 0; i < Cells::kWords; ++i) candidates[i] &= ~(plane[i] ^ ifOne);
    }
    return key;
}

// A block slices its tile into bit planes. A thread then owns one result at a time, and keeps the samples that can
// still be its median as a bit mask: each operation handles 32 of them, and the whole warp reads the same words.
// The time depends on the window and the sample's width, never on the picture.
template <class T, int kLargestRadius>
__global__ __launch_bounds__(kThreads) void medianBitPlaneKernel(Planes<const T> source, Planes<T> target,
                                                                 TileGrid grid, int radius) {
    using Cells = Footprint<kLargestRadius>;
    constexpr int kBits = 8 * sizeof(T);
    __shared__ unsigned planes[kBits][Cells::kTileWords];
    const int left = grid.left();
    const int top = grid.top();

#pragma unroll 1
    for (int cell = threadIdx.x; cell < Cells::kTileWords; cell += kThreads) {
        unsigned words[kBits] = {};
        sliceCell(source, left - radius + cell % Cells::kTileAcross * kCellWidth,
                  top - radius + cell / Cells::kTileAcross * kCellHeight, words);
#pragma unroll
        for (int bit = 0; bit < kBits; ++bit) planes[bit][cell] = words[bit];
    }
    __syncthreads();

    const int side = 2 * radius + 1;
    const int column = threadIdx.x % kCellWidth;
    const int row = threadIdx.x % kWarpSize / kCellWidth;
#pragma unroll 1
    for (unsigned cell = threadIdx.x / kWarpSize; cell < kTileCells * kTileCells; cell += kThreads / kWarpSize) {
        const int x = left + cell % kTileCells * kCellWidth + column;
        const int y = top + cell / kTileCells * kCellHeight + row;
        if (x >= target.width || y >= target.height) continue;

        unsigned window[Cells::kWords];
#pragma unroll
        for (int i = 0; i < Cells::kWords; ++i) {
            const int firstColumn = column - i % Cells::kAcross * kCellWidth;
            const int firstRow = row - i / Cells::kAcross * kCellHeight;
            window[i] = bitsBetween(firstColumn, firstColumn + side, kCellWidth) * 0x01010101U &
                        bitsBetween(firstRow * kCellWidth, (firstRow + side) * kCellWidth, kWarpSize);
        }
        const int firstCell = cell / kTileCells * Cells::kTileAcross + cell % kTileCells;
        target.row(blockIdx.y, y)[x] = sampleOfSortKey<T>(selectKey<Cells>(planes, firstCell, side * side / 2, window));
    }
}

/// An odd radius has the footprint of the next even one, and shares its kernel.
template <class T, int kRadius = roundUp(kLargestNetworkRadius + 1, 2)>
void launchBitPlanes(ConstView source, View target, int radius, const Stream& stream) {
    if constexpr (kRadius < kLargestMedianRadius)
        if (radius > kRadius) return launchBitPlanes<T, kRadius + 2>(source, target, radius, stream);
    const TileGrid grid(source.format, kTileCells * kCellWidth, kTileCells * kCellHeight);
    launch("median by bit planes", medianBitPlaneKernel<T, kRadius>, {grid.blocks(), kThreads}, stream, source, target,
           grid, radius);
}

}  // namespace

void medianByBitPlanes(ConstView source, View target, int radius, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { launchBitPlanes<T>(source, target, radius, stream); });
}

}  // namespace warplight::gpu
