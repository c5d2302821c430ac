#pragma once

#include <cstdint>

#include "gpu/runtime/image.h"

namespace warplight {

enum class Extreme : std::uint8_t { Least, Greatest };

constexpr int kLargestMorphologyRadius = 250;

namespace gpu {

/// The least or greatest of the image's samples in the square around each sample. Floats must be finite.
void windowExtreme(ConstView source, View target, Extreme extreme, int radius, const Stream& stream);

/// target = source - target, where no sample of the target exceeds the source's.
void subtractFrom(ConstView source, View target, const Stream& stream);

}  // namespace gpu
}  // namespace warplight
