#pragma once

// Lets one kernel work on a plane's own samples, or on the luma of three planes, which never exists in memory.

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/tone_math.h"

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
    static constexpr int kSize = N;
    /// What holds one plane's samples in registers.
    using Words = std::conditional_t<N == 1, T, uint4>;

    Pack<T, N> planes[kPlanes];

    __device__ auto tone(int index) const {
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

/// Colour bytes stay four to a word: dot products pick them out, and one conversion saturates and packs them.
template <int N>
struct PixelPack<std::uint8_t, 3, N> {
    using Words = std::conditional_t<N == 1, unsigned, uint4>;
    static constexpr int kSize = N;
    static constexpr int kWords = divideUp(N, 4);

    unsigned words[3][kWords];

    __device__ std::uint8_t tone(int index) const {
        const int red = addWeighted(YCrCb::kHalf, YCrCb::kYFromRed, 0, index);
        return addWeighted(addWeighted(red, YCrCb::kYFromGreen, 1, index), YCrCb::kYFromBlue, 2, index) >>
               YCrCb::kShift;
    }

    template <class Map>
    __device__ void mapTones(const LumaChange&, const Map& map) {
#pragma unroll
        for (int word = 0; word < kWords; ++word) {
            int rgb[3][4] = {};
#pragma unroll
            for (int byte = 0; byte < N / kWords; ++byte) {
                const int index = 4 * word + byte;
                const std::uint8_t luma = tone(index);
                const int cr = min(chroma(YCrCb::kCrFromRed, 0, index, luma), 127);  // Cb always fits its byte.
                const int cb = chroma(YCrCb::kCbFromBlue, 2, index, luma);
                const int base = (map(index, luma) << YCrCb::kShift) + YCrCb::kHalf;
                rgb[0][byte] = (base + YCrCb::kRedFromCr * cr) >> YCrCb::kShift;
                rgb[1][byte] = (base + YCrCb::kGreenFromCr * cr + YCrCb::kGreenFromCb * cb) >> YCrCb::kShift;
                rgb[2][byte] = (base + YCrCb::kBlueFromCb * cb) >> YCrCb::kShift;
            }
#pragma unroll
            for (int plane = 0; plane < 3; ++plane)
                words[plane][word] = packSaturated(rgb[plane][0], rgb[plane][1], rgb[plane][2], rgb[plane][3]);
        }
    }

    __device__ void store(const Planes<std::uint8_t>& target, int firstPlane, int2 at) const {
#pragma unroll
        for (int plane = 0; plane < 3; ++plane) {
            std::uint8_t* const samples = target.row(firstPlane + plane, at.y) + at.x;
            if constexpr (N == 1) {
                *samples = words[plane][0];
            } else {
                *reinterpret_cast<uint4*>(samples) = {words[plane][0], words[plane][1], words[plane][2],
                                                      words[plane][3]};
            }
        }
    }

private:
    __device__ int addWeighted(int sum, unsigned weight, int plane, int index) const {
        const unsigned weights = index % 2 == 0 ? weight : weight << 16U;
        const unsigned word = words[plane][index / 4];
        return index % 4 < 2 ? __dp2a_lo(weights, word, static_cast<unsigned>(sum))
                             : __dp2a_hi(weights, word, static_cast<unsigned>(sum));
    }

    __device__ int chroma(int weight, int plane, int index, int luma) const {
        return addWeighted(YCrCb::kHalf - weight * luma, weight, plane, index) >> YCrCb::kShift;
    }
};

}  // namespace warplight::gpu
