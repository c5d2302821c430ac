#pragma once

// Convolution by its definition, in double precision.

#include <string>
#include <string_view>

#include <opencv2/core.hpp>

#include "app/image/image.h"

namespace warplight::test {

constexpr std::array<std::string_view, 3> kBorders = {"mirror", "clamp", "zero"};

/// OpenCV's name for a border.
int borderFlag(std::string_view border);

/// Doubles, from pixels of any type, with element (width / 2, height / 2) of the kernel on each pixel.
cv::Mat correlated(const cv::Mat& pixels, const cv::Mat_<double>& kernel, std::string_view border = "mirror");
/// With OpenCV's cut-off for float up to sigma 10, and none that matters beyond.
cv::Mat gaussianBlurred(const cv::Mat& pixels, double sigma, std::string_view border = "mirror");

/// Rounded to the type of `like`, with its levels.
Image roundedLike(const Image& like, const cv::Mat& doubles);

/// Grey at each depth, and RGB at 8 bits.
std::vector<Format> opaquePixelTypes(cv::Size size);

}  // namespace warplight::test
