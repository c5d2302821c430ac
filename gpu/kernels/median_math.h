#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "gpu/runtime/portable.h"

namespace warplight {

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
