#pragma once

// Prefix sums across a warp, and down the columns of a small table.

#include <cstddef>

#include <cub/warp/warp_scan.cuh>

#include "gpu/kernels/planes.cuh"

namespace warplight::gpu {

constexpr int kMostWarps = 32;
constexpr int kScanWarps = 16;
constexpr int kScanThreads = kScanWarps * kWarpSize;

template <class Sum>
__device__ Sum sumOfLanesUpToHere(Sum value) {
    __shared__ typename cub::WarpScan<Sum>::TempStorage storage[kMostWarps];
    cub::WarpScan<Sum>(storage[threadIdx.x / kWarpSize]).InclusiveSum(value, value);
    return value;
}

/// `rows` rows of sums, and room for one more.
template <class Sum>
struct SumTable {
    Sum* entries = nullptr;
    std::size_t columns = 0;  ///< A multiple of the warp's size.
    int rows = 0;

    std::size_t size() const { return columns * (rows + 1); }
    constexpr unsigned scanBlocks() const { return columns / kWarpSize; }
    __device__ Sum* row(int index) const { return entries + index * columns; }

    /// Replaces each entry by the sum of those above it, and puts the total in the spare row.
    ///
    /// A block owns a warp's width of columns. Latency is the whole cost, so its warps share out the rows, and each
    /// starts a batch of loads before it uses the first.
    __device__ void scan(unsigned block) const {
        __shared__ Sum totals[kScanWarps][kWarpSize];
        const int warp = static_cast<int>(threadIdx.x / kWarpSize);
        const int lane = static_cast<int>(threadIdx.x % kWarpSize);
        const std::size_t column = std::size_t{block} * kWarpSize + lane;
        const int share = divideUp(rows, kScanWarps);
        const int first = min(warp * share, rows);
        const int end = min(first + share, rows);

        Sum sum = 0;
        forEachEntry(column, first, end, [&](int, Sum entry) { sum += entry; });
        totals[warp][lane] = sum;
        __syncthreads();

        sum = 0;
        for (int above = 0; above < warp; ++above) sum += totals[above][lane];
        forEachEntry(column, first, end, [&](int index, Sum entry) {
            row(index)[column] = sum;
            sum += entry;
        });
        if (warp == kScanWarps - 1) row(rows)[column] = sum;
    }

private:
    template <class Visitor>
    __device__ void forEachEntry(std::size_t column, int first, int end, const Visitor& visit) const {
        constexpr int kBatch = 8;
        for (; first < end; first += kBatch) {
            Sum batch[kBatch];
#pragma unroll
            for (int i = 0; i < kBatch; ++i) batch[i] = first + i < end ? row(first + i)[column] : 0;
#pragma unroll
            for (int i = 0; i < kBatch; ++i)
                if (first + i < end) visit(first + i, batch[i]);
        }
    }
};

}  // namespace warplight::gpu
