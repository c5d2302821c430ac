#pragma once

// Batcher's odd-even networks, built by the compiler. A run lives in registers, and the comparisons that lead only
// to values which nobody reads are dead code.

#include <array>
#include <cstddef>

namespace warplight::gpu {

// A register holds one float, or two integers of 16 bits, which are compared side by side.
__device__ inline float lesser(float a, float b) { return fminf(a, b); }
__device__ inline float greater(float a, float b) { return fmaxf(a, b); }
__device__ inline unsigned lesser(unsigned a, unsigned b) { return __vminu2(a, b); }
__device__ inline unsigned greater(unsigned a, unsigned b) { return __vmaxu2(a, b); }

template <class Register, std::size_t N>
using Run = std::array<Register, N>;

template <std::size_t kFirst, std::size_t kCount, std::size_t kStep = 1, class Register, std::size_t N>
__device__ __forceinline__ Run<Register, kCount> slice(const Run<Register, N>& run) {
    Run<Register, kCount> part{};
    if constexpr (kCount > 0) {
#pragma unroll
        for (std::size_t i = 0; i < kCount; ++i) part[i] = run[kFirst + i * kStep];
    }
    return part;
}

/// Of two sorted runs.
template <class Register, std::size_t A, std::size_t B>
__device__ __forceinline__ Run<Register, A + B> merged(const Run<Register, A>& a, const Run<Register, B>& b) {
    if constexpr (A == 0) {
        return b;
    } else if constexpr (B == 0) {
        return a;
    } else if constexpr (A + B == 2) {
        return {lesser(a[0], b[0]), greater(a[0], b[0])};
    } else {
        const auto even = merged(slice<0, (A + 1) / 2, 2>(a), slice<0, (B + 1) / 2, 2>(b));
        const auto odd = merged(slice<1, A / 2, 2>(a), slice<1, B / 2, 2>(b));
        Run<Register, A + B> all{};
        all.front() = even.front();
        all.back() = A % 2 == 0 && B % 2 == 0 ? odd.back() : even.back();
#pragma unroll
        for (std::size_t i = 0; i < (A + B - 1) / 2; ++i) {
            all[2 * i + 1] = lesser(odd[i], even[i + 1]);
            all[2 * i + 2] = greater(odd[i], even[i + 1]);
        }
        return all;
    }
}

template <class Register, std::size_t N>
__device__ __forceinline__ Run<Register, N> sorted(const Run<Register, N>& values) {
    if constexpr (N == 1) {
        return values;
    } else {
        return merged(sorted(slice<0, N / 2>(values)), sorted(slice<N / 2, N - N / 2>(values)));
    }
}

/// The part of a sorted run that can still be the median once `kUnseen` more values have joined it.
template <std::size_t kUnseen, class Register, std::size_t N>
__device__ __forceinline__ auto contenders(const Run<Register, N>& run) {
    constexpr std::size_t kKept = N < kUnseen + 1 ? N : kUnseen + 1;
    return slice<(N - kKept) / 2, kKept>(run);
}

}  // namespace warplight::gpu
