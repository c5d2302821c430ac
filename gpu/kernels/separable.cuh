#pragma once

// The float kernel behind separable convolution and the shrinking of a pyramid.

#include <optional>

#include "gpu/kernels/rounding.cuh"
#include "gpu/kernels/sharpening.h"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {

/// Where filtered values go: into the target as they are, or to sharpen the source into it.
template <class T>
struct BlurOutput {
    Planes<T> target;
    Planes<const T> source;
    Sharpening sharpening;
    bool sharpens;

    BlurOutput(View to, ConstView from = {}, std::optional<Sharpening> mask = {})
        : target(to), source(from), sharpening(mask.value_or(Sharpening{})), sharpens(mask.has_value()) {}

    template <int N>
    __device__ void store(int plane, int x, int y, Pack<float, N> values) const {
        if (x >= target.width || y >= target.height) return;
        if (sharpens) {
            const Pack<T, N> samples = source.template load<N>(plane, x, y);
#pragma unroll
            for (int i = 0; i < N; ++i) values[i] = sharpening(samples[i], values[i]);
        }
        target.store(plane, x, y, toSamples<T>(values));
    }
};

/// Result (x, y) is the weighted sum of the kTaps by kTaps samples from (x, y) * kStride + origin.
template <int kTaps, int kStride = 1>
struct SeparablePass {
    static constexpr int kThreads = 256;
    static constexpr int kRun = kStride == 1 ? 8 : 4;  ///< Results that a thread makes along a row.
    static constexpr int kRuns = ((kThreads - kTaps) / kStride + 1) / kRun;
    static constexpr int kRows =
        kStride == 1 && kTaps < 40 ? 32 : 16;  ///< Fewer where the code would outgrow its cache.
    static constexpr int kSourceRows = (kRows - 1) * kStride + kTaps;
    // One pack of padding puts the eight rows that a quarter of a warp reads in different banks.
    using Columns = Pack<float>[kRows][kThreads / 4 + 1];

    float across[kTaps];
    float down[kTaps];
    float bias;
    int origin;
    Border border;

    template <class T>
    __device__ void filterDown(const Planes<const T>& source, int plane, int x, const int* rows, Columns& out) const {
        const int column = borderIndex(x, source.width, border);
        const auto* first = reinterpret_cast<const std::byte*>(source.row(plane, 0) + max(column, 0));
        const auto pitch = static_cast<unsigned>(source.pitch);
        float sums[kRows] = {};
        if (column >= 0) {
#pragma unroll
            for (int i = 0; i < kSourceRows; ++i) {
                T sample{};
                if (rows[i] >= 0)
                    sample =
                        __ldg(reinterpret_cast<const T*>(first + std::size_t{pitch} * static_cast<unsigned>(rows[i])));
                const float value = sample;
#pragma unroll
                for (int y = 0; y < kRows; ++y)
                    if (const int tap = i - y * kStride; tap >= 0 && tap < kTaps) sums[y] += down[tap] * value;
            }
        }
#pragma unroll
        for (int y = 0; y < kRows; ++y) out[y][threadIdx.x / 4][threadIdx.x % 4] = sums[y];
    }

    __device__ Pack<float, kRun> filterAcross(const Pack<float>* columns) const {
        Pack<float, kRun> sums;
        for (float& sum : sums.samples) sum = bias;
#pragma unroll
        for (int part = 0; part < divideUp((kRun - 1) * kStride + kTaps, 4); ++part) {
            const Pack<float> values = columns[part];
#pragma unroll
            for (int i = 0; i < 4 * kRun; ++i)
                if (const int tap = 4 * part + i / kRun - i % kRun * kStride; tap >= 0 && tap < kTaps)
                    sums[i % kRun] += across[tap] * values[i / kRun];
        }
        return sums;
    }
};

// Each thread filters one column of the tile straight from global memory, and then short runs of its rows from shared
// memory. Both loops are unrolled over the taps, which are operands in constant memory, so nearly every instruction is
// a multiply-add.
template <class In, class Out, int kTaps, int kStride>
__global__ __launch_bounds__(256, 3) void separableKernel(Planes<const In> source, BlurOutput<Out> output,
                                                          TileGrid grid,
                                                          const __grid_constant__ SeparablePass<kTaps, kStride> pass) {
    using Pass = SeparablePass<kTaps, kStride>;
    __shared__ typename Pass::Columns columns;
    __shared__ Pack<int, roundUp(Pass::kSourceRows, 4)> rows;
    const int thread = static_cast<int>(threadIdx.x);
    const int plane = static_cast<int>(blockIdx.y);
    const int left = grid.left();
    const int top = grid.top();

    if (thread < Pass::kSourceRows)
        rows[thread] = borderIndex(top * kStride + pass.origin + thread, source.height, pass.border);
    __syncthreads();
    pass.filterDown(source, plane, left * kStride + pass.origin + thread, rows.samples, columns);
    __syncthreads();

#pragma unroll 1
    for (unsigned item = threadIdx.x; item < Pass::kRows * Pass::kRuns; item += Pass::kThreads) {
        const int x = static_cast<int>(item / 8 % Pass::kRuns) * Pass::kRun;
        const int y = static_cast<int>(item / 8 / Pass::kRuns * 8 + item % 8);
        output.store(plane, left + x, top + y, pass.filterAcross(&columns[y][x * kStride / 4]));
    }
}

template <class In, class Out, int kTaps, int kStride>
void launchSeparable(const char* name, Planes<const In> source, const BlurOutput<Out>& output,
                     const SeparablePass<kTaps, kStride>& pass, const Stream& stream) {
    using Pass = SeparablePass<kTaps, kStride>;
    const TileGrid grid({output.target.width, output.target.height, source.count}, Pass::kRuns * Pass::kRun,
                        Pass::kRows);
    launch(name, separableKernel<In, Out, kTaps, kStride>, {grid.blocks(), Pass::kThreads}, stream, source, output,
           grid, pass);
}

}  // namespace warplight::gpu
