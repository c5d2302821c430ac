#pragma once

// Window sums along one row, as differences of its prefix sums in shared memory.

#include <algorithm>

#include "gpu/kernels/prefix_sums.cuh"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/summands.h"

namespace warplight::gpu {

/// The sum of a line's samples up to `position`, which may lie any distance outside it, where it is negative to the
/// left. `inside(p)` gives that sum from -1 to `size - 1`; the far edge is asked only if the border reaches it.
template <class Sum, class Inside>
__device__ Sum prefixBeyondEdge(int position, int size, Border border, const Inside& inside) {
    const int last = size - 1;
    // Mirrored samples make the prefix sums symmetric about a point at each edge.
    const auto twiceThePoint = [&](int edge) { return inside(edge) + inside(edge - 1); };
    if (const int edge = position < 0 ? 0 : last;
        border == Border::Mirror && max(-1 - position, position - last) < size)
        return twiceThePoint(edge) - inside(2 * edge - 1 - position);

    if (border == Border::Zero) return position < 0 ? 0 : inside(last);
    if (border == Border::Clamp || size == 1)
        return position < 0 ? (position + 1) * inside(0)
                            : inside(last) + (position - last) * (inside(last) - inside(last - 1));

    // The window is wider than the image, and sees it mirrored again and again.
    const int periods = position / (2 * last);
    Sum sum = periods * (twiceThePoint(last) - twiceThePoint(0));
    position -= periods * 2 * last;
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
    SquareWindow window;
    int width;
    int halo = roundUp(window.radius + 1, kRun);  ///< Columns that a block sums on each side of its strip.
    int strips = 1;
    int stripWidth = 0;
    int threads = 0;

    /// Finds the block size, up to `mostThreads`, with which the `resident` threads of a multiprocessor cover the most
    /// rows at a time. Small blocks spend more on their halos; large ones wait longer at their barriers.
    StripPlan(const SquareWindow& window, int width, int mostThreads, int resident) : window(window), width(width) {
        constexpr int kSector = 32;
        constexpr int kLeastThreads = 128;
        double mostRows = 0;
        for (int size = kLeastThreads; size <= mostThreads; size += kWarpSize) {
            const auto widest = [&](int halos) { return (size * kRun - halos * halo) / kSector * kSector; };
            if (widest(2) <= 0) continue;
            const int count = width <= widest(0) ? 1 : width <= 2 * widest(1) ? 2 : divideUp(width, widest(2));
            const int blocks = resident / size;
            if (const double rows = static_cast<double>(blocks) / count; rows > mostRows) {
                mostRows = rows;
                strips = count;
            }
        }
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
        if (threadIdx.x == 0) own[-1].sums[kRun - 1] = 0;
        __syncthreads();
        continueBeyondEdges(runs);
        return differences<0, kRun>(own);
    }

private:
    /// Branches to code for the radius's remainder, one of `kCount` from `kShift` on, so that all reads are wide.
    template <unsigned kShift, unsigned kCount, class Sum>
    __device__ Pack<Sum, kRun> differences(const PrefixRun<Sum, kRun>* own) const {
        const unsigned radius = plan.window.radius;
        if constexpr (constexpr unsigned kHalf = kCount / 2; kHalf > 0) {
            return radius & kHalf ? differences<kShift + kHalf, kHalf>(own) : differences<kShift, kHalf>(own);
        } else {
            const auto* const ahead = own + radius / kRun;
            const auto* const behind = own - radius / kRun - 1;
            const Pack<Sum, kRun> ends[] = {ahead[0].sums, ahead[1].sums};
            const Pack<Sum, kRun> starts[] = {behind[0].sums, behind[1].sums};
            Pack<Sum, kRun> windows;
#pragma unroll
            for (unsigned i = 0; i < kRun; ++i) {
                const unsigned end = i + kShift;
                const unsigned start = i + kRun - 1 - kShift;
                windows[i] = ends[end / kRun][end % kRun] - starts[start / kRun][start % kRun];
            }
            return windows;
        }
    }

    /// Its barrier also lets every thread finish with the previous prefix sums.
    template <class Sum>
    static __device__ Sum sumOfEarlierThreads(Sum own) {
        constexpr unsigned kGroup = 4;
        __shared__ Pack<Sum, kGroup> warpTotals[kMostWarps / kGroup];
        const unsigned warp = threadIdx.x / kWarpSize;
        Sum sum = sumOfLanesUpToHere(own);
        if (threadIdx.x % kWarpSize == kWarpSize - 1) warpTotals[warp / kGroup].samples[warp % kGroup] = sum;
        __syncthreads();
#pragma unroll 1
        for (unsigned first = 0; first < warp; first += kGroup) {
            const Pack<Sum, kGroup> totals = warpTotals[first / kGroup];
#pragma unroll
            for (unsigned i = 0; i < kGroup; ++i) sum += first + i < warp ? totals[i] : 0;
        }
        return sum - own;
    }

    /// Borders are made of prefix sums, so that every load from the image stays whole and aligned.
    template <class Sum>
    __device__ void continueBeyondEdges(PrefixRun<Sum, kRun>* runs) const {
        const int before = max(plan.window.radius - left, 0);
        const int after = max(right + plan.window.radius - plan.width, 0);
        if (before + after == 0) return;
        const auto at = [&](int position) -> Sum& {
            const unsigned index = position - firstSummed + plan.halo;
            return runs[index / kRun].sums.samples[index % kRun];
        };
#pragma unroll 1
        for (int i = static_cast<int>(threadIdx.x); i < before + after; i += plan.threads) {
            const int position = i < before ? -2 - i : plan.width + i - before;
            at(position) = prefixBeyondEdge<Sum>(position, plan.width, plan.window.border, at);
        }
        __syncthreads();
    }
};

}  // namespace warplight::gpu
