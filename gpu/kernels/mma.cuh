#pragma once

// The tensor cores' product of byte matrices. A lane is member `lane % 4` of group `lane / 4`.

#include <cstdint>
#include <type_traits>

namespace warplight::gpu {

/// 16x32 bytes. Word i holds row `group + i % 2 * 8`, from column `4 * member + i / 2 * 16`.
struct alignas(16) LeftFragment {
    unsigned words[4];
};

/// 32x8 bytes. Word i holds column `group`, from row `4 * member + i * 16`.
struct alignas(8) RightFragment {
    unsigned words[2];
};

/// 16x8 sums. Value i is in row `group + i / 2 * 8` and column `2 * member + i % 2`.
struct SumFragment {
    int values[4];
};

/// sum += left * right. The left bytes are unsigned, and the right ones are of type `Right`.
template <class Right>
__device__ __forceinline__ void multiplyAdd(SumFragment& sum, const LeftFragment& left, const RightFragment& right) {
    int (&d)[4] = sum.values;
#if __CUDA_ARCH__ >= 800
#define WARPLIGHT_MMA(type)                                                                                        \
    asm("mma.sync.aligned.m16n8k32.row.col.s32.u8." type ".s32 {%0,%1,%2,%3},{%4,%5,%6,%7},{%8,%9},{%0,%1,%2,%3};" \
        : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                                           \
        : "r"(left.words[0]), "r"(left.words[1]), "r"(left.words[2]), "r"(left.words[3]), "r"(right.words[0]),     \
          "r"(right.words[1]))
#else
    // Turing multiplies a quarter of the left matrix at a time.
#define WARPLIGHT_MMA(type)                                                               \
    for (int i = 0; i < 4; ++i)                                                           \
    asm("mma.sync.aligned.m8n8k16.row.col.s32.u8." type ".s32 {%0,%1},{%2},{%3},{%0,%1};" \
        : "+r"(d[i % 2 * 2]), "+r"(d[i % 2 * 2 + 1])                                      \
        : "r"(left.words[i]), "r"(right.words[i / 2]))
#endif
    if constexpr (std::is_signed_v<Right>) {  // NOLINT(bugprone-branch-clone): the instructions differ.
        WARPLIGHT_MMA("s8");
    } else {
        WARPLIGHT_MMA("u8");
    }
#undef WARPLIGHT_MMA
}

}  // namespace warplight::gpu
