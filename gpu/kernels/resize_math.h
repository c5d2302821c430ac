#pragma once

// Which samples make up a resized one, and how much each counts. Both back ends compile this.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "gpu/kernels/transparency_math.h"

namespace warplight {

enum class Resampling : std::uint8_t { Lanczos, Area, Nearest };

/// One axis of a resize. A result is the weighted mean of `taps()` neighbouring samples, all inside the image.
/// Shrinking widens the kernel by the same factor, which is what keeps fine patterns from aliasing.
///
/// Both back ends sum differences from the first tap, so that a flat area stays exact however many taps there are.
class ResizeAxis {
public:
    ResizeAxis(int sourceSize, int targetSize, Resampling method)
        : sourceSize_(sourceSize),
          targetSize_(targetSize),
          method_(sourceSize == targetSize ? Resampling::Nearest : method),
          ratio_(static_cast<double>(sourceSize) / targetSize),
          stretch_(std::max(ratio_, 1.)),
          reach_(method_ == Resampling::Lanczos ? kLobes * stretch_ : (stretch_ + 1) / 2),
          taps_(countTaps()) {}

    constexpr int size() const { return targetSize_; }
    constexpr int taps() const { return taps_; }

    WARPLIGHT_PORTABLE int firstTap(int index) const {
        if (method_ == Resampling::Nearest) return nearestIndex(index, targetSize_, sourceSize_);
        return std::clamp(static_cast<int>(std::floor(centre(index) - reach_)) + 1, 0, sourceSize_ - taps_);
    }

    /// Not normalized.
    WARPLIGHT_PORTABLE float weight(int index, int tap) const {
        if (method_ == Resampling::Nearest) return 1;
        const double distance = std::abs(firstTap(index) + tap - centre(index));
        if (distance >= reach_) return 0;
        if (method_ == Resampling::Area) return static_cast<float>(std::min(reach_ - distance, 1.));
        const auto angle = static_cast<float>(distance / stretch_ * std::numbers::pi);
        return angle < 1e-4F ? 1 : kLobes * sinf(angle) * sinf(angle / kLobes) / (angle * angle);
    }

private:
    static constexpr int kLobes = 3;

    constexpr double centre(int index) const { return (index + 0.5) * ratio_ - 0.5; }

    int countTaps() const {
        if (method_ == Resampling::Nearest) return 1;
        if (method_ == Resampling::Area && sourceSize_ % targetSize_ == 0) return sourceSize_ / targetSize_;
        return std::min(static_cast<int>(std::ceil(2 * reach_)), sourceSize_);
    }

    int sourceSize_;
    int targetSize_;
    Resampling method_;
    double ratio_;
    double stretch_;
    double reach_;
    int taps_;
};

}  // namespace warplight
