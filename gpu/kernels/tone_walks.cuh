#pragma once

// How kernels that prepare something first, such as counters or a table, go through many pixels for each thread.

#include <algorithm>
#include <cstring>

#include "gpu/kernels/tones.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {

/// One of several blocks that deal out the same pixels among their threads.
struct BlockShare {
    unsigned part;
    unsigned parts;
};

/// Calls `visit(pixels, position)` for this thread's share of `rows` rows of `packsPerRow` packs, with several loads in
/// flight. Packs are numbered row after row, so every shape keeps all threads busy; `locate(column, row)` places them.
template <int kPlanes, int N, class T, class Locate, class Visit>
__device__ void forEachPixelPack(const Planes<const T>& source, int firstPlane, unsigned packsPerRow, unsigned rows,
                                 BlockShare share, const Locate& locate, const Visit& visit) {
    using Pixels = PixelPack<T, kPlanes, N>;
    using Access = std::conditional_t<N == 1, T, uint4>;
    constexpr int kBatch = kPlanes == 1 ? 4 : 2;
    const unsigned packs = packsPerRow * rows;
    const unsigned stride = share.parts * blockDim.x;
    for (unsigned first = share.part * blockDim.x + threadIdx.x; first < packs; first += kBatch * stride) {
        int2 at[kBatch];
        // Packs wait as whole words: as samples, each would take a register of its own.
        typename Pixels::Words words[kBatch][kPlanes];
#pragma unroll
        for (int i = 0; i < kBatch; ++i) {
            const unsigned pack = first + i * stride;
            if (pack >= packs) break;
            at[i] = locate(static_cast<int>(pack % packsPerRow), static_cast<int>(pack / packsPerRow));
#pragma unroll
            for (int plane = 0; plane < kPlanes; ++plane)
                words[i][plane] = *reinterpret_cast<const Access*>(source.row(firstPlane + plane, at[i].y) + at[i].x);
        }
#pragma unroll
        for (int i = 0; i < kBatch; ++i) {
            if (first + i * stride >= packs) break;
            Pixels pixels;
            std::memcpy(&pixels, words[i], sizeof(pixels));
            visit(pixels, at[i]);
        }
    }
}

struct PixelArea {
    int left;
    int top;
    int width;
    int height;
};

/// Visits the whole packs of an area, and then one by one the pixels on either side of them. With kOverhangs, the area
/// may reach beyond the image, which it sees mirrored.
template <int kPlanes, bool kOverhangs, class T, class Visit>
__device__ void forEachPixelIn(const Planes<const T>& source, int firstPlane, PixelArea area, BlockShare share,
                               const Visit& visit) {
    constexpr int kCount = kPackSize<T>;
    const int packedLeft = roundUp(area.left, kCount);
    const int packsPerRow = max(min(area.left + area.width, source.width) - packedLeft, 0) / kCount;
    const int packedWidth = packsPerRow * kCount;
    const auto inside = [](int index, int size) {
        return kOverhangs ? borderIndex(index, size, Border::Mirror) : index;
    };

    const auto locatePack = [&](int column, int row) {
        return int2{packedLeft + column * kCount, inside(area.top + row, source.height)};
    };
    forEachPixelPack<kPlanes, kCount>(source, firstPlane, packsPerRow, area.height, share, locatePack, visit);

    const auto locatePixel = [&](int column, int row) {
        const int x = area.left + column;
        return int2{inside(x < packedLeft ? x : x + packedWidth, source.width), inside(area.top + row, source.height)};
    };
    forEachPixelPack<kPlanes, 1>(source, firstPlane, area.width - packedWidth, area.height, share, locatePixel, visit);
}

/// Maps the tone `blockIdx.y` of the whole image through `curve`, or only copies it unless `active`.
template <int kPlanes, class T, class Curve>
__device__ void mapImage(const Planes<const T>& source, const Planes<T>& target, const Curve& curve,
                         const LumaChange& changeLuma = LumaChange(Levels{}), bool active = true) {
    constexpr int kCount = kPackSize<T>;
    forEachPixelPack<kPlanes, kCount>(
        source, blockIdx.y, divideUp(source.width, kCount), source.height, {blockIdx.x, gridDim.x},
        [](int column, int row) { return int2{column * kCount, row}; },
        [&](PixelPack<T, kPlanes> pixels, int2 at) {
            if (!active) return pixels.store(target, blockIdx.y, at);
            pixels.mapTones(changeLuma, [&](int, auto tone) { return curve(tone); });
            pixels.store(target, blockIdx.y, at);
        });
}

/// A thread for each entry of a table of bytes.
constexpr int kMappingThreads = 256;

/// mapImage for a curve of floats. For bytes the block makes a table of it first, which takes a third of the
/// instructions; it spans each bank only twice, which bounds the conflicts.
template <class T, class Curve>
__device__ void mapImageThrough(const Planes<const T>& source, const Planes<T>& target, const Curve& curve) {
    if constexpr (sizeof(T) == 1) {
        __shared__ T table[kMappingThreads];
        table[threadIdx.x] = toSample<T>(curve(threadIdx.x));
        __syncthreads();
        mapImage<1>(source, target, [&](T sample) { return table[sample]; });
    } else {
        mapImage<1>(source, target, [&](T sample) { return toSample<T>(curve(sample)); });
    }
}

/// Queues as many blocks of a kernel that calls mapImage as run at once.
template <int kPlanes, class T, class... Parameters>
void launchMapping(const char* name, void (*kernel)(Planes<const T>, Planes<T>, Parameters...), int threads,
                   std::size_t sharedBytes, const Stream& stream, ConstView source, View target,
                   const std::type_identity_t<Parameters>&... arguments) {
    const int tones = source.format.channels / kPlanes;
    const std::int64_t packs = std::int64_t{divideUp(source.format.width, kPackSize<T>)} * source.format.height;
    const int wave = residentBlocks(kernel, threads, sharedBytes, stream);
    const dim3 blocks(std::clamp<std::int64_t>(wave / tones, 1, divideUp(packs, threads)), tones);
    launch(name, kernel, {blocks, dim3(threads), sharedBytes}, stream, source, target, arguments...);
}

}  // namespace warplight::gpu
