#pragma once

// Radix selection, as percentile_math.h describes it, a byte at a time.

#include <cub/block/block_scan.cuh>

#include "gpu/kernels/counting.cuh"
#include "gpu/kernels/percentile_math.h"

namespace warplight::gpu {
namespace detail {

constexpr int kDigitBits = 8;

/// A block for each tone, and a thread for each digit.
template <class Bins>
__global__ __launch_bounds__(Bins::kDigits) void narrowKernel(Bins bins, Percentiles percentiles,
                                                              const unsigned* histograms, Extent* extents) {
    using Scan = cub::BlockScan<std::uint64_t, Bins::kDigits, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage storage[2];
    const unsigned tone = blockIdx.x;
    const unsigned digit = threadIdx.x;
    const auto binOf = bins.forTone(tone);
    const Extent earlier = bins.pass > 0 ? extents[tone] : Extent{};

#pragma unroll
    for (int end = 0; end < 2; ++end) {
        std::uint64_t count = 0;
        for (unsigned other = 0; other < gridDim.x; ++other)
            if (percentiles.pooled || other == tone)
                count += histograms[other * Bins::count + binOf.firstBin(end) + digit];
        std::uint64_t before = 0;
        std::uint64_t all = 0;
        Scan(storage[end]).ExclusiveSum(count, before, all);

        const RankSearch search = bins.pass > 0 ? earlier.ends[end] : RankSearch::start(percentiles.shares[end], all);
        if (search.rank >= before && (search.rank < before + count || digit == Bins::kDigits - 1))
            extents[tone].ends[end] = search.narrowedTo(digit, kDigitBits, before);
    }
}

}  // namespace detail

/// Queues the search for an Extent of each tone.
template <class T, int kPlanes>
Buffer findExtents(ConstView source, const Percentiles& percentiles, const Stream& stream) {
    using Bins = DigitBins<T, detail::kDigitBits>;
    const int tones = source.format.channels / kPlanes;
    const Tiling whole = Tiling::whole(source.format);
    Buffer extents(sizeof(Extent) * tones, stream);
    const Buffer histograms = zeroedBuffer(sizeof(unsigned) * Bins::kPasses * tones * Bins::count, stream);

    for (int pass = 0; pass < Bins::kPasses; ++pass) {
        const Bins bins{pass, extents.data<Extent>()};
        unsigned* const counts = histograms.data<unsigned>() + pass * tones * Bins::count;
        if constexpr (Bins::kPasses == 1) {
            addCounts<T, kPlanes>(source, whole, ValueBins<T>{}, counts, stream);
        } else {
            addCounts<T, kPlanes>(source, whole, bins, counts, stream);
        }
        launch("narrow percentiles", detail::narrowKernel<Bins>, {dim3(tones), Bins::kDigits}, stream, bins,
               percentiles, counts, extents.data<Extent>());
    }
    return extents;
}

}  // namespace warplight::gpu
