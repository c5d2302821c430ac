#pragma once

#include <optional>
#include <span>

#include <opencv2/core/mat.hpp>

#include "gpu/runtime/format.h"
#include "gpu/runtime/image.h"

namespace warplight {

/// What is known of an image's samples. It is measured once, on load, and each step hands it on.
struct Content {
    Levels levels;
    bool opaque = true;  ///< No alpha, or all of it at full scale.
    bool finite = true;  ///< No NaN and no infinity.
};

/// Interleaved grey or RGB (not BGR), then alpha if any, not premultiplied. Copies share the pixels, so nobody
/// writes to an image once it is made.
struct Image {
    cv::Mat pixels;
    Content content;

    Format format() const;
};

struct DeviceImage {
    gpu::Image pixels;
    Content content;

    const Format& format() const { return pixels.format(); }
};

Format formatOf(const cv::Mat& pixels);
cv::Mat allocatePixels(const Format& format);

/// Levels that suit all of `pages`: for 16 bits the smallest of 10, 12, 14 and 16 bits that holds the colours; for
/// float 0 to 1 if they fit, and else their range.
Levels guessLevels(std::span<const cv::Mat> pages);

/// Measures the content of 8-bit, 16-bit or float pixels.
Image makeImage(const cv::Mat& pixels, std::optional<Levels> levels = {});

}  // namespace warplight
