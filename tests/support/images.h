#pragma once

#include <string>
#include <vector>

#include "app/filters/filter.h"

namespace warplight::test {

/// Seeded, uniform noise over the type's whole range (0 to 1 for float), alpha included.
Image noise(const Format& format, int seed = 1);
/// Gradients, edges and a little seeded noise, like a photograph. Alpha has opaque, clear and partial areas.
Image scene(const Format& format, int seed = 1);
/// Every colour sample at `value`, and alpha opaque.
Image flat(const Format& format, double value);

/// Each of the three sample types with each of the four channel counts.
std::vector<Format> everyPixelType(int width, int height);
/// One pixel, one row, one column, odd sides, smaller than most kernels, and one past a tile.
std::vector<cv::Size> awkwardSizes();

/// Such as "33x17 rgb16".
std::string describe(const Format& format);

/// Empty if the images agree within the tolerance; else where and by how much they do not.
std::string mismatch(const Image& actual, const Image& expected, const Tolerance& tolerance);

}  // namespace warplight::test

/// `context` is a std::string that names the case.
#define COMPARE_IMAGES(actual, expected, tolerance, context)                                    \
    do {                                                                                        \
        const std::string fault = warplight::test::mismatch((actual), (expected), (tolerance)); \
        QVERIFY2(fault.empty(), (std::string(context) + ": " + fault).c_str());                 \
    } while (false)
