#pragma once

#include <cstdint>

namespace warplight {

/// What lies outside the image. Mirror does not repeat the edge: ...c b | a b c...
enum class Border : std::uint8_t { Mirror, Clamp, Zero };

/// The index that stands for `index` in a line of `size` samples, however far outside it lies; -1 for a zero.
constexpr int borderIndex(int index, int size, Border border) {
    if (index >= 0 && index < size) return index;
    if (border == Border::Zero) return -1;
    if (border == Border::Clamp || size == 1) return index < 0 ? 0 : size - 1;
    const int period = 2 * (size - 1);
    int folded = index < 0 ? -index : index;
    if (folded > period) folded %= period;
    return folded < size ? folded : period - folded;
}

}  // namespace warplight
