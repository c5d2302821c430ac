#pragma once

#include <string>

#include "app/engine/recipe.h"

namespace warplight::test {

/// Repeats a small picture, which is far quicker than drawing a large one.
Image tiled(const Image& tile, int width, int height);

/// Some rows of device planes, interleaved. Waits for the stream.
cv::Mat readRows(gpu::ConstView planes, cv::Range rows, const gpu::Stream& stream);

/// Empty if the GPU's result agrees with the CPU's. Of a filter with a reach, only the first and last rows are checked.
std::string quickMismatch(const Step& step, const Image& source, const DeviceImage& result, const gpu::Stream& stream);

}  // namespace warplight::test
