#pragma once

#include <type_traits>

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/ptx.cuh"

namespace warplight::gpu {

/// How far beyond its tile a block reads.
struct Halo {
    int across = 0;
    int above = 0;
    int below = 0;
};

/// A tile and its halo in shared memory, with the border filled in. Rows hold kWidth samples, a margin of kMargin on
/// each side, and any padding up to kPitch. Whatever lies beyond the halo is undefined.
template <class Stored, int kWidth, int kMargin, int kPitch = kWidth + 2 * kMargin>
struct StagedTile {
    Stored* corner;  ///< The tile's first sample.

    static constexpr std::size_t bytes(int rows) { return sizeof(Stored) * kPitch * rows; }

    __device__ StagedTile(Stored* memory, int rowsAbove) : corner(memory + rowsAbove * kPitch + kMargin) {}

    template <class As = Stored>
    __device__ As& at(int x, int y) const {
        return *reinterpret_cast<As*>(corner + y * kPitch + x);
    }

    /// The whole block starts to load `rows` rows from (left, top). Call awaitCopies and a barrier before reading.
    template <int kThreads, class T>
    __device__ void load(const Planes<const T>& source, int plane, int left, int top, int rows, Halo halo,
                         Border border) const {
        constexpr int kPacks = (kWidth + 2 * kMargin) / kPackSize<T>;
        constexpr int kRowsAtOnce = kThreads / kPacks;
        const int endX = min(kWidth, source.width - left) + halo.across;
        const int endY = min(rows, source.height - top) + halo.below;
        const int endOfWholePacks = source.width / kPackSize<T> * kPackSize<T> - left;

        const int x = static_cast<int>(threadIdx.x % kPacks) * kPackSize<T> - kMargin;
        if (threadIdx.x < kPacks * kRowsAtOnce && x + kPackSize<T> > -min(halo.across, left) &&
            x < min(endX, endOfWholePacks)) {
            const int firstY = static_cast<int>(threadIdx.x / kPacks) - halo.above;
            if (top >= halo.above && top + endY <= source.height) {
                const T* samples = source.row(plane, top + firstY) + left + x;
                const std::size_t step = kRowsAtOnce * source.pitch / sizeof(T);
#pragma unroll 4
                for (int y = firstY; y < endY; y += kRowsAtOnce, samples += step) loadPack(samples, x, y);
            } else {
#pragma unroll 1
                for (int y = firstY; y < endY; y += kRowsAtOnce) {
                    const int row = borderIndex(top + y, source.height, border);
                    if (row >= 0) loadPack(source.row(plane, row) + left + x, x, y);
                    if (row < 0) at<Pack<Stored, kPackSize<T>>>(x, y) = {};
                }
            }
        }
        commitCopies();

        // Only tiles at the image's sides have columns left, so their samples go one by one.
        constexpr int kLanesInRow = 8;
        const int columnsBefore = max(halo.across - left, 0);
        const int columns = columnsBefore + max(endX - endOfWholePacks, 0);
#pragma unroll 1
        for (int i = static_cast<int>(threadIdx.x % kLanesInRow); i < columns; i += kLanesInRow) {
            const int column = i < columnsBefore ? i - halo.across : i - columnsBefore + endOfWholePacks;
            const int sourceX = borderIndex(left + column, source.width, border);
#pragma unroll 2
            for (int y = static_cast<int>(threadIdx.x / kLanesInRow) - halo.above; y < endY;
                 y += kThreads / kLanesInRow) {
                const int row = borderIndex(top + y, source.height, border);
                at(column, y) = sourceX < 0 || row < 0 ? T{} : source.row(plane, row)[sourceX];
            }
        }
    }

private:
    template <class T>
    __device__ void loadPack(const T* samples, int x, int y) const {
        if constexpr (std::is_same_v<T, Stored>) {
            copyAsync(&at(x, y), samples);
        } else {
            const Pack<T> pack = *reinterpret_cast<const Pack<T>*>(samples);
            Pack<Stored, kPackSize<T>> converted;
#pragma unroll
            for (int i = 0; i < kPackSize<T>; ++i) converted[i] = pack[i];
            at<Pack<Stored, kPackSize<T>>>(x, y) = converted;
        }
    }
};

}  // namespace warplight::gpu
