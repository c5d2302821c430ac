#pragma once

#include "app/files/metadata.h"
#include "app/image/bands.h"

namespace warplight::decode {

/// 8-bit CMYK, with 255 for full ink, as sRGB. Without a profile, libvips assumes a usual press.
cv::Mat inksAsRgb(const cv::Mat& inks, const QByteArray& profile, const Job& job);

/// For CMYK pixels that have become sRGB.
Metadata withoutInks(Metadata metadata);

}  // namespace warplight::decode
