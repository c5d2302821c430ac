#pragma once

#include <algorithm>
#include <cstdint>

namespace warplight {

constexpr std::uint8_t kPaethFilter = 4;

/// PNG's prediction of a byte from its neighbours. In 16 bits and without branches, so that it vectorizes.
inline std::uint8_t paeth(std::int16_t left, std::int16_t above, std::int16_t corner) {
    const auto distance = [](std::int16_t value) { return std::max<std::int16_t>(value, -value); };
    const std::int16_t toLeft = distance(above - corner);
    const std::int16_t toAbove = distance(left - corner);
    const std::int16_t toCorner = distance(left + above - 2 * corner);
    const std::int16_t vertical = toAbove <= toCorner ? above : corner;
    return toLeft <= std::min(toAbove, toCorner) ? left : vertical;
}

}  // namespace warplight
