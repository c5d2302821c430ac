#pragma once

// A wide Gaussian runs on a coarse copy of the image, between a shrinking and an enlarging that are Gaussian too.

#include <array>
#include <optional>

#include "gpu/kernels/arithmetic.h"
#include "gpu/kernels/border.h"
#include "gpu/kernels/sharpening.h"
#include "gpu/runtime/image.h"

namespace warplight {

struct PyramidLevel {
    static constexpr int kFactor = 4;
    static constexpr int kCoarseTaps = 8;
    static constexpr int kTaps = kFactor * kCoarseTaps;

    std::array<float, kTaps> taps{};  ///< Every fourth sums to a quarter.
    int margin = 0;                   ///< Coarse samples beyond those that the enlarging reads, on each side.

    /// Coarse sample i covers kTaps samples from `origin() + kFactor * i`, when shrinking and when enlarging.
    constexpr int origin() const { return kFactor - kTaps - kFactor * margin; }
    constexpr int coarseSize(int size) const { return divideUp(size, kFactor) + kCoarseTaps - 1 + 2 * margin; }
    constexpr Format coarse(const Format& format) const {
        return {coarseSize(format.width), coarseSize(format.height), format.channels, Sample::F32};
    }
    /// Sample x is the sum, over i below kCoarseTaps, of this weight times coarse sample `margin + x / kFactor + i`.
    constexpr float enlargingTap(int x, int i) const { return kFactor * taps[x % kFactor + kTaps - kFactor * (i + 1)]; }
};

namespace gpu {

void shrink(ConstView source, View coarse, const PyramidLevel& level, Border border, const Stream& stream);
/// With a sharpening, `source` is sharpened against the enlarged image.
void enlarge(ConstView coarse, View target, const PyramidLevel& level, ConstView source,
             std::optional<Sharpening> sharpening, const Stream& stream);

}  // namespace gpu
}  // namespace warplight
