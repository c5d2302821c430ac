// Small box means of bytes, with two sums in each register and no barrier.
//
// A lane owns 16 columns of a few rows, and starts all its loads at once. It slides the sums of its columns down,
// borrows its neighbours' nearest ones by shuffle, and slides along the row. A warp's outer lanes only lend theirs.

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/small_box.h"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

constexpr int kRun = kPackSize<std::uint8_t>;
constexpr int kPairs = kRun / 2;
constexpr int kStripWidth = (kWarpSize - 2) * kRun;
constexpr int kRows = 8;
constexpr int kWarps = 4;  // One above the other, so that the rows they share come from L1.
constexpr int kThreads = kWarps * kWarpSize;
constexpr int kResidentThreads = 512;

using Bytes = Pack<unsigned, kRun / 4>;
using Pairs = Pack<unsigned, kPairs>;

__device__ unsigned pairOf(const Bytes& bytes, int pair) {
    return __byte_perm(bytes[pair / 2], 0, pair % 2 == 0 ? 0x4140 : 0x4342);
}

/// Gives the columns just outside the image the sums of those that stand for them.
template <int kRadius>
class EdgeRepair {
public:
    /// `first` is the warp's first column. Each of its first lanes looks after one column.
    __device__ EdgeRepair(int first, int width, Border border) {
        const int lane = static_cast<int>(threadIdx.x);
        const int outside = lane < kRadius ? -1 - lane : width + lane - kRadius;
        if (lane >= 2 * kRadius || outside < first || outside >= first + kWarpSize * kRun) return;
        const int inside = borderIndex(outside, width, border);
        to_ = outside - first;
        from_ = inside < 0 ? kNone : inside - first;
    }

    __device__ Pairs operator()(const Pairs& columns) const {
        __shared__ Pairs rows[kWarps][kWarpSize];
        Pairs* const row = rows[threadIdx.y];
        auto* const sums = reinterpret_cast<std::uint16_t*>(row);
        row[threadIdx.x] = columns;
        __syncwarp();
        if (to_ != kNone) sums[to_] = from_ == kNone ? 0 : sums[from_];
        __syncwarp();
        return row[threadIdx.x];
    }

private:
    static constexpr int kNone = -1;

    int to_ = kNone;
    int from_ = kNone;
};

template <int kRadius>
__device__ Pairs sumAcross(const Pairs& columns) {
    constexpr int kBorrowed = divideUp(kRadius, 2);
    unsigned line[kPairs + 2 * kBorrowed];
#pragma unroll
    for (int i = 0; i < kPairs; ++i) line[kBorrowed + i] = columns[i];
#pragma unroll
    for (int i = 0; i < kBorrowed; ++i) {
        line[i] = __shfl_up_sync(kWholeWarp, columns[kPairs - kBorrowed + i], 1);
        line[kBorrowed + kPairs + i] = __shfl_down_sync(kWholeWarp, columns[i], 1);
    }
    const auto pairAt = [&](int x) {
        const int pair = (x + 2 * kBorrowed) / 2;
        return x % 2 == 0 ? line[pair] : __byte_perm(line[pair], line[pair + 1], 0x5432);
    };

    Pairs windows;
    unsigned sum = 0;
#pragma unroll
    for (int x = -kRadius; x <= kRadius; ++x) sum += pairAt(x);
    windows[0] = sum;
#pragma unroll
    for (int x = 2; x < kRun; x += 2) {
        sum += pairAt(x + kRadius - 1) + pairAt(x + kRadius) - pairAt(x - kRadius - 2) - pairAt(x - kRadius - 1);
        windows[x / 2] = sum;
    }
    return windows;
}

/// For areas up to 256, a product with a 24-bit reciprocal has the nearest mean as its top byte.
template <int kRadius>
__device__ Bytes meansOf(const Pairs& windows) {
    constexpr unsigned kArea = SquareWindow{kRadius}.area();
    constexpr unsigned kReciprocal = ((1U << 24U) + kArea / 2) / kArea;
    constexpr unsigned kHalf = 1U << 23U;
    const auto twoMeans = [](unsigned pair) {
        return __byte_perm((pair & 0xFFFFU) * kReciprocal + kHalf, (pair >> 16U) * kReciprocal + kHalf, 0x73);
    };
    Bytes means;
#pragma unroll
    for (int i = 0; i < kPairs; i += 2)
        means[i / 2] = __byte_perm(twoMeans(windows[i]), twoMeans(windows[i + 1]), 0x5410);
    return means;
}

template <int kCount>
__device__ void loadRows(const Planes<const std::uint8_t>& source, int x, int top, Border border,
                         Bytes (&rows)[kCount]) {
    // Lanes outside the image load what they can. EdgeRepair replaces what matters of it.
    const auto* const column = source.row(static_cast<int>(blockIdx.y), 0) + (x >= 0 && x < source.width ? x : 0);
    const auto rowAt = [&](int y) { return *reinterpret_cast<const Bytes*>(column + y * source.pitch); };
    if (top >= 0 && top + kCount <= source.height) {
#pragma unroll
        for (int i = 0; i < kCount; ++i) rows[i] = rowAt(top + i);
    } else {
        const int own = borderIndex(top + static_cast<int>(threadIdx.x), source.height, border);
#pragma unroll
        for (int i = 0; i < kCount; ++i) {
            const int y = __shfl_sync(kWholeWarp, own, i);
            rows[i] = y < 0 ? Bytes{} : rowAt(y);
        }
    }
}

/// Calls `write(y, means)` for each of the thread's rows.
template <int kRadius, class Repair, class Write>
__device__ __forceinline__ void slideDown(const Bytes (&rows)[kRows + 2 * kRadius], const Repair& repair,
                                          const Write& write) {
    Pairs columns{};
#pragma unroll
    for (int y = -2 * kRadius; y < kRows; ++y) {
#pragma unroll
        for (int i = 0; i < kPairs; ++i)
            columns[i] += pairOf(rows[y + 2 * kRadius], i) - (y > 0 ? pairOf(rows[y - 1], i) : 0);
        if (y >= 0) write(y, meansOf<kRadius>(sumAcross<kRadius>(repair(columns))));
    }
}

template <int kRadius>
__global__ __launch_bounds__(kThreads,
                             kResidentThreads / kThreads) void averageBoxes(const Planes<const std::uint8_t> source,
                                                                            const Planes<std::uint8_t> target,
                                                                            Border border) {
    const unsigned strips = divideUp(source.width, kStripWidth);
    const int first = static_cast<int>(blockIdx.x % strips) * kStripWidth - kRun;
    const int top = static_cast<int>(blockIdx.x / strips * kWarps + threadIdx.y) * kRows;
    const int x = first + static_cast<int>(threadIdx.x) * kRun;

    Bytes rows[kRows + 2 * kRadius];
    loadRows(source, x, top - kRadius, border, rows);
    const bool writes = threadIdx.x > 0 && threadIdx.x < kWarpSize - 1 && x < source.width;
    const int rowsToWrite = writes ? source.height - top : 0;
    auto* const results = target.row(static_cast<int>(blockIdx.y), top) + x;
    const auto write = [&](int y, const Bytes& means) {
        if (y < rowsToWrite) *reinterpret_cast<Bytes*>(results + y * target.pitch) = means;
    };
    if (first < 0 || first + kRun + kStripWidth + kRadius > source.width) {
        slideDown<kRadius>(rows, EdgeRepair<kRadius>(first, source.width, border), write);
    } else {
        slideDown<kRadius>(rows, [](const Pairs& columns) { return columns; }, write);
    }
}

}  // namespace

void smallBoxMean(ConstView source, View target, const SquareWindow& window, const Stream& stream) {
    constexpr decltype(&averageBoxes<1>) kKernels[kLargestSmallBoxRadius] = {
        averageBoxes<1>, averageBoxes<2>, averageBoxes<3>, averageBoxes<4>,
        averageBoxes<5>, averageBoxes<6>, averageBoxes<7>};
    const Format& format = source.format;
    const dim3 blocks(divideUp(format.width, kStripWidth) * divideUp(format.height, kWarps * kRows), format.channels);
    launch("small box", kKernels[window.radius - 1], {blocks, dim3(kWarpSize, kWarps)}, stream, source, target,
           window.border);
}

}  // namespace warplight::gpu
