#pragma once

// What is done fastest on the bits of a float. Both back ends compile this.

#include <bit>
#include <cstdint>
#include <type_traits>

#include "gpu/runtime/portable.h"

namespace warplight {

/// toSample for a value that needs no limits.
template <class T>
WARPLIGHT_PORTABLE T nearestSample(float value) {
    if constexpr (std::is_floating_point_v<T>) {
        return value;
    } else {
        return static_cast<T>(std::bit_cast<std::uint32_t>(value + 0x1p23F));
    }
}

constexpr std::uint32_t kFloatSign = 0x80000000U;

/// An unsigned number with as many bits as the sample, and in the same order.
template <class T>
WARPLIGHT_PORTABLE std::uint32_t sortKeyOf(T sample) {
    if constexpr (std::is_floating_point_v<T>) {
        const auto bits = std::bit_cast<std::uint32_t>(sample);
        return bits & kFloatSign ? ~bits : bits | kFloatSign;
    } else {
        return sample;
    }
}

template <class T>
WARPLIGHT_PORTABLE T sampleOfSortKey(std::uint32_t key) {
    if constexpr (std::is_floating_point_v<T>) {
        return std::bit_cast<T>(key & kFloatSign ? key ^ kFloatSign : ~key);
    } else {
        return static_cast<T>(key);
    }
}

}  // namespace warplight
