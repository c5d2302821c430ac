#pragma once

// The walk that every filter without neighbours shares.

#include "gpu/kernels/planes.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace detail {

constexpr int kPointwiseThreads = 128;

// Packs are numbered row after row, so that narrow and wide images fill their blocks equally well.
template <int N, class Body>
__global__ __launch_bounds__(kPointwiseThreads) void forEachPackKernel(unsigned packsPerRow, unsigned packs,
                                                                       const __grid_constant__ Body body) {
    const unsigned pack = blockIdx.x * kPointwiseThreads + threadIdx.x;
    if (pack >= packs) return;
    body(static_cast<int>(blockIdx.y), static_cast<int>(pack % packsPerRow) * N, static_cast<int>(pack / packsPerRow));
}

}  // namespace detail

/// Calls `body(plane, x, y)` on the device for every run of N samples in the planes of `format`.
template <int N, class Body>
void forEachPack(const char* name, const Format& format, const Stream& stream, const Body& body) {
    const unsigned packsPerRow = divideUp(format.width, N);
    const unsigned packs = packsPerRow * format.height;
    const dim3 blocks(divideUp(packs, detail::kPointwiseThreads), format.channels);
    launch(name, detail::forEachPackKernel<N, Body>, {blocks, detail::kPointwiseThreads}, stream, packsPerRow, packs,
           body);
}

/// target = map(source), sample by sample.
template <class In, class Out, class Map>
void mapSamples(const char* name, Planes<const In> source, Planes<Out> target, const Stream& stream, Map map) {
    constexpr int kCount = kPackSize<In> < kPackSize<Out> ? kPackSize<In> : kPackSize<Out>;
    forEachPack<kCount>(name, {source.width, source.height, source.count}, stream,
                        [=] __device__(int plane, int x, int y) {
                            const Pack<In, kCount> in = source.template load<kCount>(plane, x, y);
                            Pack<Out, kCount> out;
#pragma unroll
                            for (int i = 0; i < kCount; ++i) out[i] = map(in[i]);
                            target.store(plane, x, y, out);
                        });
}

/// Calls `map(const In* pixel, Out* result)` for each pixel of kIn channels, to give one of kOut.
template <int kIn, int kOut, class In, class Out, class Map>
void mapPixels(const char* name, Planes<const In> source, Planes<Out> target, const Stream& stream, Map map) {
    constexpr int kCount = kPackSize<In> < kPackSize<Out> ? kPackSize<In> : kPackSize<Out>;
    forEachPack<kCount>(name, {source.width, source.height}, stream, [=] __device__(int, int x, int y) {
        Pack<In, kCount> in[kIn];
        Pack<Out, kCount> out[kOut];
#pragma unroll
        for (int plane = 0; plane < kIn; ++plane) in[plane] = source.template load<kCount>(plane, x, y);
#pragma unroll
        for (int i = 0; i < kCount; ++i) {
            In pixel[kIn];
            Out result[kOut];
            for (int plane = 0; plane < kIn; ++plane) pixel[plane] = in[plane][i];
            map(pixel, result);
            for (int plane = 0; plane < kOut; ++plane) out[plane][i] = result[plane];
        }
#pragma unroll
        for (int plane = 0; plane < kOut; ++plane) target.store(plane, x, y, out[plane]);
    });
}

}  // namespace warplight::gpu
