#pragma once

#include <memory>
#include <string>

#include "gpu/runtime/memory.h"

struct cudaGraphicsResource;

// Everything here, destruction included, needs the texture's OpenGL context current on the calling thread.

namespace warplight::gpu {

/// Empty if CUDA can share textures with the current OpenGL context.
std::string whyNoInterop(const Stream& stream);

/// An OpenGL texture of four floats a texel, registered with CUDA. Destroy this before the texture is deleted or
/// resized.
class SharedTexture {
public:
    /// Throws Error.
    SharedTexture(unsigned texture, Stream stream);

    /// Queues a copy into the texture's corner. It follows earlier OpenGL work, and later OpenGL work follows it.
    void fill(const Buffer& texels, int width, int height) const;

private:
    Stream stream_;
    std::shared_ptr<cudaGraphicsResource> resource_;
};

}  // namespace warplight::gpu
