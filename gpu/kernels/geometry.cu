#include <algorithm>

#include "gpu/kernels/geometry.h"
#include "gpu/kernels/pointwise.cuh"

namespace warplight::gpu {
namespace {

using Words = Pack<unsigned>;

/// The pack that starts at any `x`, shifted together from aligned words. Samples outside the row are arbitrary.
template <class T>
__device__ Pack<T> loadUnaligned(const Planes<const T>& source, int plane, int x, int y) {
    constexpr int kBytes = sizeof(T);
    const auto* row = reinterpret_cast<const unsigned*>(source.row(plane, y));
    const auto word = [&](int index) {
        return row[std::clamp((x * kBytes >> 2) + index, 0, (source.width - 1) * kBytes >> 2)];
    };
    Words words;
#pragma unroll
    for (int i = 0; i < 4; ++i) words[i] = __funnelshift_r(word(i), word(i + 1), x * kBytes % 4U * 8);
    Pack<T> pack;
    memcpy(&pack, &words, sizeof pack);
    return pack;
}

template <class T>
void cropPacks(Planes<const T> source, Planes<T> target, int left, int top, const Stream& stream) {
    forEachPack<kPackSize<T>>("crop", {target.width, target.height, target.count}, stream,
                              [=] __device__(int plane, int x, int y) {
                                  target.store(plane, x, y, loadUnaligned(source, plane, left + x, top + y));
                              });
}

template <class T>
void mirrorPacks(Planes<const T> source, Planes<T> target, Orientation orientation, const Stream& stream) {
    constexpr int kCount = kPackSize<T>;
    forEachPack<kCount>("mirror", {target.width, target.height, target.count}, stream,
                        [=] __device__(int plane, int x, int y) {
                            const int row = orientation.mirrorsY ? source.height - 1 - y : y;
                            if (!orientation.mirrorsX) return target.store(plane, x, y, source.load(plane, x, row));
                            const Pack<T> in = loadUnaligned(source, plane, source.width - kCount - x, row);
                            Pack<T> out;
#pragma unroll
                            for (int i = 0; i < kCount; ++i) out[i] = in[kCount - 1 - i];
                            target.store(plane, x, y, out);
                        });
}

struct Transposition {
    static constexpr int kPacksPerLine = 8;
    static constexpr int kWordsPerLine = 32;
    static constexpr int kThreads = kPacksPerLine * kWordsPerLine;
};

// A block turns a square tile whose side is one cache line, so it reads and writes only whole lines. A thread reads
// as many rows as a word has samples, and so hands shared memory whole words of the target. Mirroring only picks
// other rows to read or write, which leaves every access aligned.
template <class T>
__global__ __launch_bounds__(Transposition::kThreads) void transposeKernel(Planes<const T> source, Planes<T> target,
                                                                           Orientation orientation) {
    constexpr int kCount = kPackSize<T>;
    constexpr int kPerWord = kCount / 4;
    constexpr int kSide = kCount * Transposition::kPacksPerLine;
    __shared__ Words tile[kSide][Transposition::kPacksPerLine];

    const unsigned tilesAcross = divideUp(source.width, kSide);
    const int plane = blockIdx.y;
    const int sourceLeft = blockIdx.x % tilesAcross * kSide;
    const int targetLeft = blockIdx.x / tilesAcross * kSide;
    const int pack = threadIdx.x % Transposition::kPacksPerLine;
    const int word = threadIdx.x / Transposition::kPacksPerLine;

    if (const int x = sourceLeft + pack * kCount; x < source.width) {
        Pack<T> rows[kPerWord];
#pragma unroll
        for (int i = 0; i < kPerWord; ++i) {
            const int y = min(targetLeft + word * kPerWord + i, source.height - 1);
            rows[i] = source.load(plane, x, orientation.mirrorsX ? source.height - 1 - y : y);
        }
#pragma unroll
        for (int column = 0; column < kCount; ++column) {
            Pack<T, kPerWord> turned;
#pragma unroll
            for (int i = 0; i < kPerWord; ++i) turned[i] = rows[i][column];
            unsigned bits = 0;
            memcpy(&bits, &turned, sizeof bits);
            tile[pack * kCount + column][word / 4 ^ pack][word % 4] = bits;  // The XOR spreads a warp over all banks.
        }
    }
    __syncthreads();

#pragma unroll
    for (int i = 0; i < kPerWord; ++i) {
        const int row = i * Transposition::kWordsPerLine + word;
        const int x = targetLeft + pack * kCount;
        const int y = sourceLeft + row;
        if (x < target.width && y < target.height)
            *reinterpret_cast<Words*>(target.row(plane, orientation.mirrorsY ? target.height - 1 - y : y) + x) =
                tile[row][pack ^ row / kCount];
    }
}

}  // namespace

void reorient(ConstView source, View target, Orientation orientation, const Stream& stream) {
    const Format& format = source.format;
    withSampleType(format.sample, [&]<class T>(T) {
        if (!orientation.swapsAxes) return mirrorPacks<T>(source, target, orientation, stream);
        constexpr int kSide = kPackSize<T> * Transposition::kPacksPerLine;
        const dim3 blocks(divideUp(format.width, kSide) * divideUp(format.height, kSide), format.channels);
        launch("transpose", transposeKernel<T>, {blocks, Transposition::kThreads}, stream, source, target, orientation);
    });
}

void crop(ConstView source, View target, int left, int top, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { cropPacks<T>(source, target, left, top, stream); });
}

}  // namespace warplight::gpu
