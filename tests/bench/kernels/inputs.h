#pragma once

#include <map>
#include <string>

#include "app/image/image.h"
#include "tests/bench/kernels/cases.h"

namespace warplight::bench {

/// Makes each input once.
class Inputs {
public:
    const Image& onHost(const Case& benchmark);
    /// With `margin` mirrored pixels on each side.
    const DeviceImage& onDevice(const Case& benchmark, const gpu::Stream& stream, int margin = 0);

private:
    std::map<std::string, Image> host_;
    std::map<std::string, DeviceImage> device_;
};

/// Some rows of device planes, interleaved. Waits for the stream.
cv::Mat readRows(gpu::ConstView planes, cv::Range rows, const gpu::Stream& stream);

}  // namespace warplight::bench
