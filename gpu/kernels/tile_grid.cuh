#pragma once

#include <cuda_runtime.h>

#include "gpu/kernels/arithmetic.h"

namespace warplight::gpu {

/// Cuts planes into one tile for each block. Tiles are numbered row after row in the grid's x, and planes in its y.
class TileGrid {
public:
    TileGrid(const Format& format, int tileWidth, int tileHeight)
        : width_(tileWidth),
          height_(tileHeight),
          across_(divideUp(format.width, tileWidth)),
          blocks_(across_ * divideUp(format.height, tileHeight), format.channels) {}

    dim3 blocks() const { return blocks_; }

    __device__ int width() const { return width_; }
    __device__ int left() const { return static_cast<int>(blockIdx.x % across_) * width_; }
    __device__ int top() const { return static_cast<int>(blockIdx.x / across_) * height_; }

private:
    int width_;
    int height_;
    unsigned across_;
    dim3 blocks_;
};

}  // namespace warplight::gpu
