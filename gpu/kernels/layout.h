#pragma once

#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// Interleaved pixels, as the host keeps them, seen as one plane that is `channels` times as wide.
constexpr Format interleaved(const Format& format) {
    return {format.width * format.channels, format.height, 1, format.sample};
}

void splitIntoPlanes(ConstView interleavedSource, View target, const Stream& stream);
void interleave(ConstView source, View interleavedTarget, const Stream& stream);

void copy(ConstView source, View target, const Stream& stream);
void fill(View target, float value, const Stream& stream);

}  // namespace warplight::gpu
