#pragma once

// Filters that run along the rows and then down the columns, in one pass over memory. Each list of taps has an odd
// length, and is applied as written. With a sharpening, the source is sharpened against the filtered image.

#include <cstdint>
#include <optional>
#include <span>

#include "gpu/kernels/border.h"
#include "gpu/kernels/sharpening.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

constexpr int kLargestSeparableRadius = 40;

struct Separable {
    std::span<const float> across;
    std::span<const float> down;
    float bias = 0;
    Border border = Border::Mirror;
    std::optional<Sharpening> sharpening;
};

/// In float arithmetic, for any sample type.
void convolveSeparable(ConstView source, View target, const Separable& filter, const Stream& stream);

struct ByteBlur {
    std::span<const std::uint8_t> taps;  ///< In 256ths, for both directions. They sum to 256.
    Border border = Border::Mirror;
    std::optional<Sharpening> sharpening;
};

/// In exact integer arithmetic, for 8-bit samples. Rounds once, half up.
void blurBytes(ConstView source, View target, const ByteBlur& blur, const Stream& stream);

}  // namespace warplight::gpu
