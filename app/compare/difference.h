#pragma once

#include <cstddef>

#include "app/filters/filter.h"

namespace warplight {

/// How two images of one format differ. Colours are compared as they would be seen: where there is alpha, a
/// difference counts by the lesser of the two opacities. NaN equals NaN, and is infinitely far from anything else.
struct Difference {
    double largest = 0;  ///< In sample values.
    cv::Point where;     ///< A pixel with the largest difference.
    double allowed = 0;  ///< The tolerance, in sample values.
    std::size_t pixels = 0;
    std::size_t differing = 0;  ///< Pixels that differ at all.
    std::size_t outliers = 0;   ///< Pixels that differ by more than is allowed.
    double psnr = 0;            ///< In dB, against the span of the levels; infinite for identical images.
    bool tolerable = true;

    bool identical() const { return differing == 0; }
};

/// Throws Error if the formats differ.
Difference measureDifference(const Image& expected, const Image& actual, const Tolerance& tolerance = {});

}  // namespace warplight
