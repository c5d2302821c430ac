#pragma once

#include "app/image/image.h"

namespace warplight {

/// Returns once the host's pixels have been read. The result is ready in the order of `stream`.
DeviceImage upload(const Image& image, const gpu::Stream& stream);

/// Waits for the stream.
Image download(const DeviceImage& image, const gpu::Stream& stream);

}  // namespace warplight
