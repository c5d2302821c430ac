#pragma once

#include <QByteArray>

#include <opencv2/core/mat.hpp>

namespace warplight::ui {

constexpr int kProfileSide = 48;

/// A cube of 16-bit RGBA entries that takes an ICC profile's colours to sRGB. Red varies fastest, and each axis is the
/// square root of a colour. Empty if the profile is missing, unusable or sRGB itself.
cv::Mat colourProfileTable(const QByteArray& icc);

}  // namespace warplight::ui
