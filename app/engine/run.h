#pragma once

#include "app/engine/recipe.h"

namespace warplight {

// A bypassed step and an empty recipe return the source itself.

/// On all of OpenCV's threads. Throws Cancelled soon after the job is stopped.
Image runOnCpu(const Step& step, const Image& source, const Job& job = {});
Image runOnCpu(const Recipe& recipe, Image source, const Job& job = {});

/// Only queues the work: the result is ready in the order of `stream`.
DeviceImage runOnGpu(const Step& step, const DeviceImage& source, const gpu::Stream& stream);
DeviceImage runOnGpu(const Recipe& recipe, DeviceImage source, const gpu::Stream& stream);

}  // namespace warplight
