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

}  // namespace warplight::bench
