#pragma once

// Instructions that CUDA C++ does not expose, each with its stand-in for cards that lack it.

#include <cstddef>
#include <cstdint>

namespace warplight::gpu {

/// The block's dynamic shared memory.
template <class T>
__device__ T* dynamicShared() {
    extern __shared__ __align__(128) std::byte memory[];
    return reinterpret_cast<T*>(memory);
}

/// Starts a copy of 16 aligned bytes from global to shared memory that passes through no register.
__device__ __forceinline__ void copyAsync(void* shared, const void* global) {
#if __CUDA_ARCH__ >= 800
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(shared));
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(global) : "memory");
#else
    *static_cast<uint4*>(shared) = *static_cast<const uint4*>(global);
#endif
}

/// Closes the group of copies that this thread has started.
__device__ __forceinline__ void commitCopies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

/// Waits for all but the newest `kPending` groups of this thread. Other threads' copies also need a barrier.
template <int kPending = 0>
__device__ __forceinline__ void awaitCopies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(kPending) : "memory");
#endif
}

/// 2 to the power of `x` in one instruction. Unlike exp2f, it gives 0 where the result would be subnormal.
__device__ __forceinline__ float fastExp2(float x) {
    float power = 0;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
    return power;
}

/// `sum` plus the dot product of four unsigned bytes with four signed ones.
__device__ __forceinline__ int addDot(unsigned bytes, unsigned signedBytes, int sum) {
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(bytes), "r"(signedBytes));
    return sum;
}

/// Four integers, saturated to 0..255, as the bytes of one word; `first` is the lowest.
__device__ __forceinline__ unsigned packSaturated(int first, int second, int third, int fourth) {
    unsigned upper = 0;
    unsigned word = 0;
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, 0;" : "=r"(upper) : "r"(fourth), "r"(third));
    asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(second), "r"(first), "r"(upper));
    return word;
}

}  // namespace warplight::gpu
