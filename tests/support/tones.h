#pragma once

// Building blocks for the references of the tone filters.

#include <functional>
#include <vector>

#include "app/image/image.h"

namespace warplight::test {

using Plane = cv::Mat_<double>;
using PlaneMap = std::function<Plane(const Plane&)>;

/// Maps each colour channel in double precision, rounds back to the image's type, and keeps alpha.
Image mapEachChannel(const Image& source, const PlaneMap& map);
/// Adds to red, green and blue what `map` adds to their luma, within the levels. Grey is mapped as it is.
Image mapLuma(const Image& source, const PlaneMap& map);
/// The same for 8 bits, by way of OpenCV's YCrCb.
Image mapLumaAsOpenCv(const Image& source, const PlaneMap& map);

Plane mapValues(const Plane& plane, const std::function<double(double)>& map);
/// Lets a PlaneMap call one of OpenCV's 8-bit functions.
PlaneMap onBytes(const std::function<void(const cv::Mat& source, cv::Mat& result)>& function);

/// The colour channels without alpha, side by side in one plane.
Plane colourSamples(const Image& image);
/// The finite ones, ascending.
std::vector<double> sortedValues(const Plane& plane);

/// The same picture in another type, with black and white at `levels`. The source has no alpha.
Image rescaled(const Image& source, Sample sample, const Levels& levels);

}  // namespace warplight::test
