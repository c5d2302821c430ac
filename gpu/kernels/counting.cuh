#pragma once

// The one kernel behind every histogram.
//
// A block counts its share of one tile into shared memory, from 16-byte loads, and then adds what it found to the
// tile's histogram. It keeps as many copies of each counter as fit. With 256 bins that is one for each lane, each in
// its own bank, so no two lanes ever collide and a flat image takes as long as noise. Where not even one copy of all
// bins fits, blocks that run side by side read the same pixels and each count a slice of the bins.

#include <algorithm>
#include <bit>

#include "gpu/kernels/bins.h"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/tone_walks.cuh"

namespace warplight::gpu {
namespace detail {

struct CountingTuning {
    static constexpr int kMostThreads = 1024;
    static constexpr int kLeastThreads = 256;  ///< For many small tiles.
    static constexpr int kCountersForCopies = 256 * kWarpSize;
};

struct CounterLayout {
    /// What belongs to none of a block's bins lands on a spare counter of the lane's own, which saves a branch.
    static constexpr std::size_t kSpareBytes = kWarpSize * sizeof(unsigned);

    int slices;  ///< Blocks that share the bins.
    int binsPerSlice;
    int copies;  ///< Of each counter; a power of two.

    constexpr CounterLayout(int bins, const Device& device)
        : slices(static_cast<int>(divideUp(bins * sizeof(unsigned), device.sharedBytesPerBlock - kSpareBytes))),
          binsPerSlice(divideUp(bins, slices)),
          copies(std::clamp<int>(std::bit_floor<unsigned>(CountingTuning::kCountersForCopies / bins), 1, kWarpSize)) {}

    constexpr std::size_t bytes(bool withSpares) const {
        return binsPerSlice * copies * sizeof(unsigned) + (withSpares ? kSpareBytes : 0);
    }
};

/// These fill their counters exactly, and need no spare.
template <class Bins>
constexpr bool kCountsBytes = std::is_same_v<Bins, ValueBins<std::uint8_t>>;

/// A block's slice of the bins.
class SharedCounters {
public:
    __device__ SharedCounters(const CounterLayout& layout, int slice, int allBins)
        : firstBin_(slice * layout.binsPerSlice),
          bins_(min(layout.binsPerSlice, allBins - firstBin_)),
          copies_(layout.copies),
          offset_((threadIdx.x & (copies_ - 1)) - firstBin_ * copies_),
          spare_(bins_ * copies_ + threadIdx.x % kWarpSize) {
        for (int i = threadIdx.x; 4 * i < bins_ * copies_; i += blockDim.x) dynamicShared<uint4>()[i] = {};
    }

    template <class Bins, class T>
    __device__ void count(const Bins& binOf, T tone) const {
        if constexpr (kCountsBytes<Bins>) {
            atomicAdd(dynamicShared<unsigned>() + threadIdx.x % kWarpSize + tone * kWarpSize, 1U);
        } else {
            atomicAdd(dynamicShared<unsigned>() + min(binOf(tone) * copies_ + offset_, spare_), 1U);
        }
    }

    __device__ void addTo(unsigned* histogram) const {
        for (int bin = threadIdx.x; bin < bins_; bin += blockDim.x) {
            const unsigned* const counters = dynamicShared<unsigned>() + bin * copies_;
            unsigned sum = 0;
            // Each lane starts at another copy, and so in another bank.
#pragma unroll 8
            for (int copy = 0; copy < copies_; ++copy) sum += counters[(copy + bin) & (copies_ - 1)];
            if (sum != 0) atomicAdd(histogram + firstBin_ + bin, sum);
        }
    }

private:
    int firstBin_;
    int bins_;
    int copies_;
    unsigned offset_;
    unsigned spare_;
};

template <class T, int kPlanes, class Bins>
__global__ __launch_bounds__(CountingTuning::kMostThreads) void countKernel(Planes<const T> source, Tiling tiling,
                                                                            CounterLayout layout, Bins bins,
                                                                            unsigned* histograms) {
    const BlockShare share{blockIdx.x / layout.slices, gridDim.x / layout.slices};
    const int tile = blockIdx.y;
    const int tone = blockIdx.z;
    const PixelArea area{tile % tiling.columns * tiling.tileWidth, tile / tiling.columns * tiling.tileHeight,
                         tiling.tileWidth, tiling.tileHeight};

    const auto binOf = bins.forTone(tone);
    const SharedCounters counters(layout, blockIdx.x % layout.slices, bins.count);
    __syncthreads();
    forEachPixelIn<kPlanes, true>(source, tone, area, share, [&]<class Pixels>(const Pixels& pixels, int2) {
#pragma unroll
        for (int i = 0; i < Pixels::kSize; ++i) counters.count(binOf, pixels.tone(i));
    });
    __syncthreads();
    counters.addTo(histograms + (tone * tiling.tiles() + tile) * bins.count);
}

}  // namespace detail

/// Queues a count of each tone and tile, and adds it to `histograms`: by tone, then tile, then bin.
template <class T, int kPlanes, class Bins>
void addCounts(ConstView source, const Tiling& tiling, const Bins& bins, unsigned* histograms, const Stream& stream) {
    using Tuning = detail::CountingTuning;
    const int tones = source.format.channels / kPlanes;
    const detail::CounterLayout layout(bins.count, stream.device());

    // One wave of blocks, or fewer where a block would have less than a pack for each thread.
    const auto packsPerTile = divideUp(std::int64_t{tiling.tileWidth} * tiling.tileHeight, kPackSize<T>);
    const int blocksPerPart = layout.slices * tiling.tiles() * tones;
    const int multiprocessors = stream.device().multiprocessors;
    const int threads = blocksPerPart > multiprocessors ? Tuning::kLeastThreads : Tuning::kMostThreads;
    const int wave = multiprocessors * (Tuning::kMostThreads / threads);
    const auto parts = std::clamp<std::int64_t>(wave / blocksPerPart, 1, divideUp(packsPerTile, threads));

    launch(
        "count tones", detail::countKernel<T, kPlanes, Bins>,
        {dim3(parts * layout.slices, tiling.tiles(), tones), dim3(threads), layout.bytes(!detail::kCountsBytes<Bins>)},
        stream, source, tiling, layout, bins, histograms);
}

/// The same into new histograms.
template <class T, int kPlanes, class Bins>
Buffer countTones(ConstView source, const Tiling& tiling, const Bins& bins, const Stream& stream) {
    const int tones = source.format.channels / kPlanes;
    Buffer histograms = zeroedBuffer(sizeof(unsigned) * tones * tiling.tiles() * bins.count, stream);
    addCounts<T, kPlanes>(source, tiling, bins, histograms.data<unsigned>(), stream);
    return histograms;
}

}  // namespace warplight::gpu
