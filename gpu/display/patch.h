#pragma once

#include "gpu/display/patch_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

TexelSource texelSource(ConstView image, const Levels& levels);

// Each queues the making of the area's texels, row after row without padding.

Buffer meanPatch(const TexelSource& source, const PatchArea& area, const Stream& stream);
/// The images have one size; their types may differ.
Buffer differencePatch(const TexelSource& one, const TexelSource& other, const PatchArea& area, const Stream& stream);

}  // namespace warplight::gpu
