#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "gpu/runtime/format.h"
#include "gpu/runtime/portable.h"

namespace warplight {

template <class T>
constexpr T divideUp(T value, std::type_identity_t<T> divisor) {
    return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T roundUp(T value, std::type_identity_t<T> multiple) {
    return divideUp(value, multiple) * multiple;
}

/// Rounds to the nearest sample, ties to even, and stops at the type's limits. Float passes through.
template <class T>
WARPLIGHT_PORTABLE T toSample(float value) {
    if constexpr (std::is_floating_point_v<T>) {
        return value;
    } else {
        constexpr float kMost = fullScale(kSampleOf<T>);
        // Adding 2^23 rounds at full speed on both processors; a conversion instruction does not.
        constexpr float kRounder = 8388608.F;
        const float positive = value > 0 ? value : 0;
        const float shifted = (positive < kMost ? positive : kMost) + kRounder;
#ifdef __CUDA_ARCH__
        return static_cast<T>(__float_as_uint(shifted));
#else
        return static_cast<T>(static_cast<int>(shifted - kRounder));
#endif
    }
}

template <class T>
WARPLIGHT_PORTABLE bool isFinite(T sample) {
    if constexpr (std::is_floating_point_v<T>) return sample - sample == 0;  // NOLINT(misc-redundant-expression)
    return true;
}

}  // namespace warplight
