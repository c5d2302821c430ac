#pragma once

#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/ptx.cuh"

namespace warplight::gpu {

/// toSample for a whole pack. Bytes are rounded, saturated and packed two to an instruction.
template <class T, int N>
__device__ Pack<T, N> toSamples(const Pack<float, N>& values) {
    Pack<T, N> samples;
    if constexpr (sizeof(T) == 1) {
        const auto rounded = [&](int i) { return __float2int_rn(values[i]); };
        Pack<unsigned, N / 4> words;
#pragma unroll
        for (int i = 0; i < N; i += 4)
            words[i / 4] = packSaturated(rounded(i), rounded(i + 1), rounded(i + 2), rounded(i + 3));
        memcpy(&samples, &words, N);
    } else {
#pragma unroll
        for (int i = 0; i < N; ++i) samples[i] = toSample<T>(values[i]);
    }
    return samples;
}

}  // namespace warplight::gpu
