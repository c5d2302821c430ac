#include "gpu/kernels/morphology.h"
#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/sorting_networks.cuh"
#include "gpu/kernels/tile_grid.cuh"

namespace warplight::gpu {
namespace {

constexpr int kTileBytes = 960;  ///< With a halo of up to 32 bytes, a word for each thread of eight warps.
constexpr int kMostThreads = roundUp(kTileBytes / 4 + 2 * kLargestMorphologyRadius, kWarpSize);
constexpr int kRun = 16;  ///< The results that a thread makes along a line, and the tile's height.

template <class T>
constexpr int kPerWord = 4 / sizeof(T);

/// The samples of one word, ready to be compared side by side. The hardware compares halves but not bytes; a byte
/// therefore rides in the top of a half, where whatever lies below it can only break ties.
template <class T, Extreme kExtreme>
struct Lanes {
    static constexpr bool kFloat = std::is_floating_point_v<T>;
    /// The word that loses every comparison: infinite, zero or all ones.
    static constexpr unsigned kNeutral =
        kExtreme == Extreme::Greatest ? (kFloat ? 0xFF800000U : 0U) : (kFloat ? 0x7F800000U : ~0U);

    unsigned word = kNeutral;
    unsigned evenBytes = kNeutral;  ///< For 8-bit samples, whose odd ones `word` holds.

    static __device__ Lanes of(unsigned word) { return {word, word * 256}; }

    __device__ Lanes against(const Lanes& other) const {
        const auto winner = [](auto a, auto b) { return kExtreme == Extreme::Greatest ? greater(a, b) : lesser(a, b); };
        if constexpr (kFloat) return {__float_as_uint(winner(__uint_as_float(word), __uint_as_float(other.word)))};
        return {winner(word, other.word), winner(evenBytes, other.evenBytes)};
    }
};

/// Turns a square of samples, as many words as a word has samples, about its diagonal.
template <class T, Extreme kExtreme>
__device__ __forceinline__ Pack<unsigned, kPerWord<T>> transposed(const Lanes<T, kExtreme>* square) {
    constexpr unsigned kTopBytes = 0x7351;
    constexpr unsigned kLowHalves = 0x5410;
    constexpr unsigned kHighHalves = 0x7632;
    if constexpr (kPerWord<T> == 1) {
        return {square[0].word};
    } else if constexpr (kPerWord<T> == 2) {
        return {__byte_perm(square[0].word, square[1].word, kLowHalves),
                __byte_perm(square[0].word, square[1].word, kHighHalves)};
    } else {
        const unsigned even[] = {__byte_perm(square[0].evenBytes, square[1].evenBytes, kTopBytes),
                                 __byte_perm(square[2].evenBytes, square[3].evenBytes, kTopBytes)};
        const unsigned odd[] = {__byte_perm(square[0].word, square[1].word, kTopBytes),
                                __byte_perm(square[2].word, square[3].word, kTopBytes)};
        return {__byte_perm(even[0], even[1], kLowHalves), __byte_perm(odd[0], odd[1], kLowHalves),
                __byte_perm(even[0], even[1], kHighHalves), __byte_perm(odd[0], odd[1], kHighHalves)};
    }
}

/// results[i] is the extreme of read(i) to read(i + side - 1). After van Herk: a group of neighbouring windows shares
/// its middle, and each adds a running extreme from either end, which is three comparisons for each result.
template <int kGroup, class Value, class Read>
__device__ __forceinline__ void slideWindow(int side, const Read& read, Value (&results)[kRun]) {
    const auto at = [&](int index) { return Value::of(read(index)); };
#pragma unroll 1
    for (int middle = 0; middle < side + 1 - kGroup; middle += 2) {
#pragma unroll
        for (int last = kGroup - 1; last < kRun; last += kGroup)
            results[last] = results[last].against(at(last + middle)).against(at(last + middle + 1));
    }
#pragma unroll
    for (int first = 0; first < kRun; first += kGroup) {
#pragma unroll
        for (int i = first + kGroup - 2; i >= first; --i) results[i] = results[i + 1].against(at(i));
        Value tail;
#pragma unroll
        for (int i = first + 1; i < first + kGroup; ++i) {
            tail = i == first + 1 ? at(i + side - 1) : tail.against(at(i + side - 1));
            results[i] = results[i].against(tail);
        }
    }
}

/// A gap after each run gives the threads of a warp, which start a run apart, a bank each.
constexpr unsigned padded(unsigned column) { return column + column / kRun; }

/// What the pass down the columns leaves in shared memory: lines of words, each word a few rows of one column.
template <class T>
struct Tile {
    static constexpr int kWidth = kTileBytes / sizeof(T);
    static constexpr int kLines = kRun / kPerWord<T>;

    int radius;
    int margin;  ///< The radius, in whole words.
    int threads;

    explicit Tile(int windowRadius)
        : radius(windowRadius),
          margin(roundUp(radius, kPerWord<T>)),
          threads(roundUp((kWidth + 2 * margin) / kPerWord<T>, kWarpSize)) {}

    constexpr int stride() const { return padded(threads * kPerWord<T>); }
    std::size_t bytes() const { return sizeof(unsigned) * kLines * stride(); }
    __device__ unsigned* line(int index) const { return dynamicShared<unsigned>() + index * stride(); }
};

template <class Value, int kGroup, class T>
__device__ void slideDown(const Planes<const T>& source, int left, int top, const Tile<T>& tile) {
    constexpr int kCount = kPerWord<T>;
    const int column = static_cast<int>(threadIdx.x) * kCount - (tile.margin - tile.radius);
    const int x = left - tile.radius + column;
    const bool needed = x >= 0 && x < min(source.width, left + Tile<T>::kWidth + tile.radius);

    Value results[kRun];
    if (needed) {
        // As a number, the address is not taken apart and added up again for each row.
        const auto words = reinterpret_cast<std::uintptr_t>(source.row(blockIdx.y, 0) + x);
        const auto read = [&](int row) {
            const unsigned y = max(min(top - tile.radius + row, source.height - 1), 0);
            const std::uintptr_t word = words + std::size_t{y} * static_cast<unsigned>(source.pitch);
            return __ldg(reinterpret_cast<const unsigned*>(word));  // NOLINT(performance-no-int-to-ptr)
        };
        slideWindow<kGroup>(2 * tile.radius + 1, read, results);
    }
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
        if (column + i < 0) continue;
#pragma unroll
        for (int line = 0; line < Tile<T>::kLines; ++line)
            tile.line(line)[padded(column + i)] =
                x + i < source.width ? transposed(results + line * kCount)[i] : Value::kNeutral;
    }
}

template <class Value, int kGroup, class T>
__device__ void slideAcross(const Tile<T>& tile, int left, int top, const Planes<T>& target) {
    constexpr int kCount = kPerWord<T>;
    constexpr int kRunsPerLine = Tile<T>::kWidth / kRun;
    const int line = threadIdx.x / kRunsPerLine;
    const int column = threadIdx.x % kRunsPerLine * kRun;
    if (line >= Tile<T>::kLines || left + column >= target.width) return;

    const unsigned* run = tile.line(line) + padded(column);
    Value results[kRun];
    slideWindow<kGroup>(2 * tile.radius + 1, [&](int index) { return run[padded(index)]; }, results);

#pragma unroll
    for (int row = 0; row < kCount; ++row) {
        Pack<unsigned, kRun / kCount> words;
#pragma unroll
        for (int i = 0; i < kRun / kCount; ++i) words[i] = transposed(results + i * kCount)[row];
        if (const int y = top + line * kCount + row; y < target.height)
            *reinterpret_cast<decltype(words)*>(target.row(blockIdx.y, y) + left + column) = words;
    }
}

// A block owns 16 rows of 960 bytes. First each thread takes a word's width down the columns, straight from global
// memory, and transposes what it found; the same code then takes a word's height along the rows, from shared memory.
template <class T, Extreme kExtreme, int kGroup>
__global__ __launch_bounds__(kMostThreads) void windowExtremeKernel(Planes<const T> source, Planes<T> target,
                                                                    TileGrid grid, Tile<T> tile) {
    slideDown<Lanes<T, kExtreme>, kGroup>(source, grid.left(), grid.top(), tile);
    __syncthreads();
    slideAcross<Lanes<T, kExtreme>, kGroup>(tile, grid.left(), grid.top(), target);
}

/// A group can have one window more than a window has samples.
template <class T, Extreme kExtreme, int kGroup = kRun>
void launchExtreme(ConstView source, View target, int radius, const Stream& stream) {
    if constexpr (kGroup > 4)
        if (kGroup > 2 * radius + 2) return launchExtreme<T, kExtreme, kGroup / 2>(source, target, radius, stream);
    const TileGrid grid(source.format, Tile<T>::kWidth, kRun);
    const Tile<T> tile(radius);
    launch("window extreme", windowExtremeKernel<T, kExtreme, kGroup>,
           {grid.blocks(), dim3(tile.threads), tile.bytes()}, stream, source, target, grid, tile);
}

template <class T>
void subtractPacks(Planes<const T> source, Planes<T> target, const Stream& stream) {
    forEachPack<kPackSize<T>>("subtract", {target.width, target.height, target.count}, stream,
                              [=] __device__(int plane, int x, int y) {
                                  Pack<T> pack = source.load(plane, x, y);
                                  const Pack<T> taken = target.load(plane, x, y);
#pragma unroll
                                  for (int i = 0; i < kPackSize<T>; ++i) pack[i] -= taken[i];
                                  target.store(plane, x, y, pack);
                              });
}

}  // namespace

void windowExtreme(ConstView source, View target, Extreme extreme, int radius, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        if (extreme == Extreme::Least) return launchExtreme<T, Extreme::Least>(source, target, radius, stream);
        launchExtreme<T, Extreme::Greatest>(source, target, radius, stream);
    });
}

void subtractFrom(ConstView source, View target, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { subtractPacks<T>(source, target, stream); });
}

}  // namespace warplight::gpu
