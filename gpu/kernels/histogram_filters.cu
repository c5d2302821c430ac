// Each filter counts, makes a curve from the counts, and maps the image through it.
//
// The mapping kernels run as one wave of blocks that walk the whole image, so a block can afford to prepare its own
// curve first. For bytes it makes the whole table, and equalization is two kernels. A 16-bit table is copied to shared
// memory where it fits.

#include <algorithm>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "gpu/kernels/histogram_filters.h"
#include "gpu/kernels/histogram_math.h"
#include "gpu/kernels/percentiles.cuh"

namespace warplight::gpu {
namespace {

constexpr int kThreadsPerLargeTable = 1024;  ///< A multiprocessor has room for only one.

/// A thread for each bin, in one block if they fit.
template <class T>
constexpr int kBinThreads = std::min(FineBins<T>::count, 512);

template <class T>
LaunchShape threadPerBin(int tones) {
    return {dim3(FineBins<T>::count / kBinThreads<T>, tones), kBinThreads<T>};
}

/// Where `bin` stands; the block's threads hold consecutive bins. Each block adds up the others' bins for itself,
/// which takes less than another launch.
template <class Tally, class T>
__device__ Standing<Tally> scanBins(const unsigned* histogram, int bin) {
    constexpr int kThreads = kBinThreads<T>;
    using Scan = cub::BlockScan<Tally, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage storage;

    Standing<Tally> own;
    Scan(storage).InclusiveSum(Tally::of(bin, histogram[bin]), own.upTo, own.all);
    if constexpr (FineBins<T>::count > kThreads) {
        Tally before;
        Tally after;
#pragma unroll 8
        for (int other = threadIdx.x; other < bin; other += kThreads)
            before = before + Tally::of(other, histogram[other]);
#pragma unroll 8
        for (int other = bin + kThreads; other < FineBins<T>::count; other += kThreads)
            after = after + Tally::of(other, histogram[other]);
        Tally unused;
        Tally allBefore;
        Tally allAfter;
        __syncthreads();
        Scan(storage).InclusiveSum(before, unused, allBefore);
        __syncthreads();
        Scan(storage).InclusiveSum(after, unused, allAfter);
        own = {allBefore + own.upTo, allBefore + own.all + allAfter};
    }
    return own;
}

/// The finest histogram of each tone.
template <class T>
struct FineHistograms {
    Buffer extents;  ///< Float bins point into it.
    FineBins<T> bins;
    Buffer counts;
};

template <class T, int kPlanes>
FineHistograms<T> countFinely(ConstView source, const FloatCover& cover, const Levels& levels, const Stream& stream) {
    FineHistograms<T> result{};
    if constexpr (std::is_floating_point_v<T>) {
        result.extents = findExtents<T, kPlanes>(source, cover.percentiles, stream);
        result.bins = {result.extents.template data<Extent>(), cover.margin, levels};
    }
    result.counts = countTones<T, kPlanes>(source, Tiling::whole(source.format), result.bins, stream);
    return result;
}

template <class T>
__device__ void fillTable(EqualizingTable<T>& table, int bin, const unsigned* histograms, const Levels& levels) {
    const unsigned* const histogram = histograms + blockIdx.y * FineBins<T>::count;
    table.fill(bin, scanBins<Occupancy, T>(histogram, bin), histogram, levels);
}

template <int kPlanes>
__global__ __launch_bounds__(kBinThreads<std::uint8_t>) void equalizeBytesKernel(Planes<const std::uint8_t> source,
                                                                                 Planes<std::uint8_t> target,
                                                                                 const unsigned* histograms,
                                                                                 Levels levels) {
    __shared__ EqualizingTable<std::uint8_t> table;
    fillTable(table, threadIdx.x, histograms, levels);
    __syncthreads();
    mapImage<kPlanes>(source, target, table.curve(ValueBins<std::uint8_t>{}, levels), LumaChange(levels), !table.flat);
}

template <class T>
__global__ __launch_bounds__(kBinThreads<T>, 1) void tableKernel(const unsigned* histograms, Levels levels,
                                                                 EqualizingTable<T>* tables) {
    fillTable(tables[blockIdx.y], blockIdx.x * blockDim.x + threadIdx.x, histograms, levels);
}

template <class T, int kPlanes>
__global__ __launch_bounds__(kThreadsPerLargeTable) void equalizeKernel(Planes<const T> source, Planes<T> target,
                                                                        FineBins<T> bins,
                                                                        const EqualizingTable<T>* tables, bool staged,
                                                                        Levels levels) {
    const EqualizingTable<T>* table = &tables[blockIdx.y];
    if (staged) {
        for (unsigned i = threadIdx.x; i < sizeof(*table) / sizeof(uint4); i += blockDim.x)
            copyAsync(dynamicShared<uint4>() + i, reinterpret_cast<const uint4*>(table) + i);
        commitCopies();
        awaitCopies();
        __syncthreads();
        table = dynamicShared<EqualizingTable<T>>();
    }
    mapImage<kPlanes>(source, target, table->curve(bins.forTone(blockIdx.y), levels), LumaChange(levels), !table->flat);
}

template <class T, int kPlanes>
void equalizeTones(ConstView source, View target, const Levels& levels, const Stream& stream) {
    const FineHistograms<T> fine = countFinely<T, kPlanes>(source, kEqualizingCover, levels, stream);
    const auto* const counts = fine.counts.template data<unsigned>();
    if constexpr (sizeof(T) == 1) {
        launchMapping<kPlanes>("equalize", equalizeBytesKernel<kPlanes>, kBinThreads<T>, 0, stream, source, target,
                               counts, levels);
    } else {
        using Table = EqualizingTable<T>;
        const int tones = source.format.channels / kPlanes;
        const Buffer tables(sizeof(Table) * tones, stream);
        launch("equalizing table", tableKernel<T>, threadPerBin<T>(tones), stream, counts, levels,
               tables.data<Table>());

        const bool staged = sizeof(Table) <= stream.device().sharedBytesPerBlock;
        launchMapping<kPlanes>("equalize", equalizeKernel<T, kPlanes>, kThreadsPerLargeTable,
                               staged ? sizeof(Table) : 0, stream, source, target, fine.bins, tables.data<Table>(),
                               staged, levels);
    }
}

template <class T>
__global__ __launch_bounds__(kMappingThreads) void stretchKernel(Planes<const T> source, Planes<T> target,
                                                                 const Extent* extents, Levels levels, Beyond beyond) {
    mapImageThrough(source, target, stretchingRamp<T>(extents[blockIdx.y], levels, beyond));
}

/// Leaves the best score of each block.
template <class T>
__global__ __launch_bounds__(kBinThreads<T>, 1) void otsuKernel(const unsigned* histogram, std::uint64_t* scores) {
    using Reduce = cub::BlockReduce<std::uint64_t, kBinThreads<T>>;
    __shared__ typename Reduce::TempStorage storage;
    const int bin = blockIdx.x * blockDim.x + threadIdx.x;
    const std::uint64_t score = OtsuScore::of(bin, scanBins<Moments, T>(histogram, bin));
    const std::uint64_t best = Reduce(storage).Reduce(score, cuda::maximum<>{});
    if (threadIdx.x == 0) scores[blockIdx.x] = best;
}

template <class T>
__global__ __launch_bounds__(kMappingThreads) void cutKernel(Planes<const T> source, Planes<T> target,
                                                             const std::uint64_t* scores, FineBins<T> bins,
                                                             Levels levels) {
    std::uint64_t best = 0;
#pragma unroll 8
    for (int block = 0; block < FineBins<T>::count / kBinThreads<T>; ++block) best = std::max(best, scores[block]);
    mapImage<1>(source, target, Cut<T>(OtsuScore::threshold(best, bins), levels));
}

}  // namespace

void equalize(ConstView source, View target, Tones tones, const Levels& levels, const Stream& stream) {
    withToneType(source.format, tones, [&]<class T, int kPlanes>(T, std::integral_constant<int, kPlanes>) {
        equalizeTones<T, kPlanes>(source, target, levels, stream);
    });
}

void stretch(ConstView source, View target, const Percentiles& percentiles, const Levels& levels, Beyond beyond,
             const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        const Buffer extents = findExtents<T, 1>(source, percentiles, stream);
        launchMapping<1>("stretch", stretchKernel<T>, kMappingThreads, 0, stream, source, target,
                         extents.data<Extent>(), levels, beyond);
    });
}

void thresholdByOtsu(ConstView source, View target, const Levels& levels, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        const FineHistograms<T> fine = countFinely<T, 1>(source, kOtsuCover, levels, stream);
        const LaunchShape scoring = threadPerBin<T>(1);
        const Buffer scores(sizeof(std::uint64_t) * scoring.blocks.x, stream);
        launch("score thresholds", otsuKernel<T>, scoring, stream, fine.counts.template data<unsigned>(),
               scores.data<std::uint64_t>());
        launchMapping<1>("threshold", cutKernel<T>, kMappingThreads, 0, stream, source, target,
                         scores.data<std::uint64_t>(), fine.bins, levels);
    });
}

}  // namespace warplight::gpu
