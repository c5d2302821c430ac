#pragma once

// Lets one kernel work on a plane's own samples, or on the luma of three planes, which never exists in memory.

#include <cstring>

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/tone_math.h"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {

/// Calls `visit(T{}, planes)` with the sample type, and with the number of planes that make one tone as a type.
template <class Visitor>
void withToneType(const Format& format, Tones tones, const Visitor& visit) {
    withSampleType(format.sample, [&](auto sample) {
        if (tones == Tones::Luma && format.channels == 3) return visit(sample, std::integral_constant<int, 3>{});
        return visit(sample, std::integral_constant<int, 1>{});
    });
}

/// N neighbouring pixels of one plane, or of red, green and blue.
template <class T, int kPlanes, int N = kPackSize<T>>
struct PixelPack {
    Pack<T, N> planes[kPlanes];

    __device__ T tone(int index) const {
        if constexpr (kPlanes == 1) {
            return planes[0][index];
        } else {
            return lumaOf(planes[0][index], planes[1][index], planes[2][index]);
        }
    }

    /// Replaces each tone by `map(index, tone)`.
    template <class Map>
    __device__ void mapTones(const LumaChange& changeLuma, const Map& map) {
#pragma unroll
        for (int i = 0; i < N; ++i) {
            if constexpr (kPlanes == 1) {
                planes[0][i] = map(i, tone(i));
            } else {
                changeLuma(planes[0][i], planes[1][i], planes[2][i], tone(i), map(i, tone(i)));
            }
        }
    }

    __device__ void store(const Planes<T>& target, int firstPlane, int2 at) const {
#pragma unroll
        for (int plane = 0; plane < kPlanes; ++plane) target.store(firstPlane + plane, at.x, at.y, planes[plane]);
    }
};

/// The packs of a rectangle, numbered row after row, so that every shape keeps all threads busy.
template <int N>
struct PackGrid {
    int left;  ///< A multiple of N.
    int top;
    unsigned packsPerRow;
    unsigned rows;

    __device__ unsigned size() const { return packsPerRow * rows; }
    __device__ int2 operator[](unsigned index) const {
        return {left + static_cast<int>(index % packsPerRow) * N, top + static_cast<int>(index / packsPerRow)};
    }
};

/// One of several blocks that deal out the same work among their threads.
struct Share {
    unsigned part;
    unsigned parts;
};

/// Calls `visit(pixels, position)` for this thread's share of `positions`, with several loads in flight.
template <int kPlanes, int N, class T, class Positions, class Visit>
__device__ void forEachPixelPack(const Planes<const T>& source, int firstPlane, const Positions& positions, Share share,
                                 const Visit& visit) {
    constexpr int kBatch = kPlanes == 1 ? 4 : 2;
    // Packs wait as whole words: as samples, each would take a register of its own.
    using Words = std::conditional_t<N == 1, T, uint4>;
    const unsigned size = positions.size();
    const unsigned stride = share.parts * blockDim.x;
    for (unsigned first = share.part * blockDim.x + threadIdx.x; first < size; first += kBatch * stride) {
        int2 at[kBatch];
        Words words[kBatch][kPlanes];
#pragma unroll
        for (int i = 0; i < kBatch; ++i) {
            if (first + i * stride >= size) break;
            at[i] = positions[first + i * stride];
#pragma unroll
            for (int plane = 0; plane < kPlanes; ++plane)
                words[i][plane] = *reinterpret_cast<const Words*>(source.row(firstPlane + plane, at[i].y) + at[i].x);
        }
#pragma unroll
        for (int i = 0; i < kBatch; ++i) {
            if (first + i * stride >= size) break;
            PixelPack<T, kPlanes, N> pixels;
            std::memcpy(&pixels, words[i], sizeof(pixels));
            visit(pixels, at[i]);
        }
    }
}

}  // namespace warplight::gpu
