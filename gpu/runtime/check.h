#pragma once

// Private to gpu/: this header brings in the CUDA runtime.

#include <cuda_runtime_api.h>

namespace warplight::gpu {

/// Throws Error or OutOfMemory, naming `activity`, unless `status` is success.
void check(cudaError_t status, const char* activity);

}  // namespace warplight::gpu
