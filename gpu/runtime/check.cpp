#include "gpu/runtime/check.h"

#include <string>

#include "gpu/runtime/error.h"

namespace warplight::gpu {

void check(cudaError_t status, const char* activity) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // Or this failure would be reported again by an innocent call.
    const std::string message = std::string("CUDA failed in ") + activity + ": " + cudaGetErrorString(status);
    if (status == cudaErrorMemoryAllocation) throw OutOfMemory(message);
    throw Error(message);
}

}  // namespace warplight::gpu
