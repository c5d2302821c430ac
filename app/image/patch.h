#pragma once

// The host's side of gpu/display/patch.h. Both give a CV_32FC4 matrix of texels, and use all cores.

#include "app/image/image.h"
#include "gpu/display/patch_math.h"

namespace warplight {

cv::Mat meanPatch(const Image& image, const PatchArea& area);
/// The images have one size; their types may differ.
cv::Mat differencePatch(const Image& one, const Image& other, const PatchArea& area);

}  // namespace warplight
