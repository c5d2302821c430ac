#pragma once

// Window sums along one row, as differences of its prefix sums in shared memory.

#include <algorithm>
#include <utility>

#include "gpu/kernels/prefix_sums.cuh"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/summands.h"

namespace warplight::gpu {

/// The sum of a line's samples up to `position`, which may lie any distance outside it, where it is negative to the
/// left. `inside(p)` gives that sum from -1 to `size - 1`; the far edge is asked only if the border reaches it.
template <class Sum, class Inside>
__device__ Sum prefixBeyondEdge(int position, int size, Border border, const Inside& inside) {
    const int last = size - 1;
    if (border == Border::Zero) return position < 0 ? 0 : inside(last);
    if (border == Border::Clamp || size == 1)
        return position < 0 ? (position + 1) * inside(0)
                            : inside(last) + (position - last) * (inside(last) - inside(last - 1));

    // Mirrored samples make the prefix sums symmetric about a point at each edge.
    const auto twiceThePoint = [&](int edge) { return inside(edge) + inside(edge - 1); };
    Sum sum = 0;
    if (abs(position) > 2 * size) {
        const int periods = position / (2 * last);
        sum = periods * (twiceThePoint(last) - twiceThePoint(0));
        position -= periods * 2 * last;
    }
    int sign = 1;
    for (; position < -1 || position > last; sign = -sign) {
        const int edge = position < 0 ? 0 : last;
        sum += sign * twiceThePoint(edge);
        position = 2 * edge - 1 - position;
    }
    return sum + sign * inside(position);
}

/// How an image's columns are shared out in strips, one to a block, and a strip's in runs, one to a thread.
template <int kRun>
struct StripPlan {
    static constexpr int kMostThreads = 512;
    static_assert(kMostThreads * kRun > 4 * kLargestWindowRadius, "a strip is wider than its two halos");

    SquareWindow window;
    int width;
    int halo = roundUp(window.radius + 1, kRun);  ///< Columns that a block sums on each side of its strip.
    int strips = 1;
    int stripWidth = 0;
    int threads = 0;

    StripPlan(const SquareWindow& window, int width) : window(window), width(width) {
        // Small blocks wait less at their barriers, and large ones spend less on their halos.
        constexpr int kColumnsPerHaloColumn = 16;
        constexpr int kLeastThreads = 128;
        constexpr int kSector = 32;
        const int columns = std::clamp(roundUp(halo * kColumnsPerHaloColumn, kWarpSize * kRun), kLeastThreads * kRun,
                                       kMostThreads * kRun);
        const auto widest = [&](int halos) { return (columns - halos * halo) / kSector * kSector; };
        if (width > columns) strips = width <= 2 * widest(1) ? 2 : divideUp(width, widest(2));
        stripWidth = roundUp(divideUp(width, strips), kSector);
        threads = roundUp(divideUp(stripWidth + std::min(strips - 1, 2) * halo, kRun), kWarpSize);
    }

    /// The runs in shared memory: those of the threads, and a halo's on each side for the image's borders.
    constexpr int runs() const { return threads + 2 * halo / kRun; }
};

/// A run's prefix sums in shared memory.
template <class Sum, int kRun>
struct PrefixRun {
    Pack<Sum, kRun> sums;
    Pack<Sum> gap;  ///< Puts neighbouring lanes in different banks.
};

/// One thread's place in its block's strip.
template <int kRun>
struct Strip {
    const StripPlan<kRun>& plan;
    int index;
    int left = index * plan.stripWidth;
    int right = min(left + plan.stripWidth, plan.width);
    int firstSummed = max(left - plan.halo, 0);
    int x = firstSummed + static_cast<int>(threadIdx.x) * kRun;

    __device__ bool sums() const { return x < min(right + plan.window.radius, plan.width); }
    __device__ bool writes() const { return x >= left && x < right; }

    /// From the sums of this thread's columns to those of its windows. The whole block calls this together.
    template <class Sum, class Column>
    __device__ Pack<Sum, kRun> sumAcross(const Pack<Column, kRun>& columns) const {
        auto* const runs = dynamicShared<PrefixRun<Sum, kRun>>();
        auto* const own = runs + static_cast<unsigned>(plan.halo) / kRun + threadIdx.x;

        Sum prefix = 0;
#pragma unroll
        for (int i = 0; i < kRun; ++i) prefix += columns[i];
        prefix = sumOfEarlierThreads(prefix);
        Pack<Sum, kRun> sums;
#pragma unroll
        for (int i = 0; i < kRun; ++i) sums[i] = prefix += columns[i];
        own->sums = sums;
        __syncthreads();
        continueBeyondEdges(runs);
        return differences(own, std::make_integer_sequence<unsigned, kRun>());
    }

private:
    /// Has a branch for each place in a run that the radius may end at, so that all reads are wide and at fixed
    /// offsets.
    template <class Sum, unsigned... kShifts>
    __device__ Pack<Sum, kRun> differences(const PrefixRun<Sum, kRun>* own,
                                           std::integer_sequence<unsigned, kShifts...>) const {
        const unsigned radius = plan.window.radius;
        const auto* const ahead = own + radius / kRun;
        const auto* const behind = own - radius / kRun - 1;
        Pack<Sum, kRun> windows;
        const auto subtract = [&](unsigned shift) {
            const Pack<Sum, kRun> ends[] = {ahead[0].sums, ahead[1].sums};
            const Pack<Sum, kRun> starts[] = {behind[0].sums, behind[1].sums};
#pragma unroll
            for (unsigned i = 0; i < kRun; ++i) {
                const unsigned end = i + shift;
                const unsigned start = i + kRun - 1 - shift;
                windows[i] = ends[end / kRun][end % kRun] - starts[start / kRun][start % kRun];
            }
            return true;
        };
        (void)((radius % kRun == kShifts && subtract(kShifts)) || ...);
        return windows;
    }

    /// Its barrier also lets every thread finish with the previous prefix sums.
    template <class Sum>
    static __device__ Sum sumOfEarlierThreads(Sum own) {
        __shared__ Sum warpTotals[StripPlan<kRun>::kMostThreads / kWarpSize];
        const unsigned warp = threadIdx.x / kWarpSize;
        Sum sum = sumOfLanesUpToHere(own);
        if (threadIdx.x % kWarpSize == kWarpSize - 1) warpTotals[warp] = sum;
        __syncthreads();
#pragma unroll 1
        for (unsigned earlier = 0; earlier < warp; ++earlier) sum += warpTotals[earlier];
        return sum - own;
    }

    /// Borders are made of prefix sums, so that every load from the image stays whole and aligned.
    template <class Sum>
    __device__ void continueBeyondEdges(PrefixRun<Sum, kRun>* runs) const {
        const int before = max(plan.window.radius + 1 - left, 0);
        const int after = max(right + plan.window.radius - plan.width, 0);
        if (before + after == 0) return;
        const auto at = [&](int position) -> Sum& {
            const unsigned index = position - firstSummed + plan.halo;
            return runs[index / kRun].sums.samples[index % kRun];
        };
#pragma unroll 1
        for (int i = static_cast<int>(threadIdx.x); i < before + after; i += plan.threads) {
            const int position = i < before ? -1 - i : plan.width + i - before;
            at(position) = prefixBeyondEdge<Sum>(position, plan.width, plan.window.border,
                                                 [&](int inside) { return inside < 0 ? 0 : at(inside); });
        }
        __syncthreads();
    }
};

}  // namespace warplight::gpu
