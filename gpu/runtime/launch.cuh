#pragma once

#include <cstddef>
#include <type_traits>

#include <cuda_runtime.h>
#include <nvtx3/nvToolsExt.h>

#include "gpu/runtime/check.h"
#include "gpu/runtime/stream.h"

namespace warplight::gpu {

/// A grid's y and z stop at 65,535, so whatever grows with the image's height belongs in x or in a loop.
struct LaunchShape {
    dim3 blocks;
    dim3 threads;
    std::size_t sharedBytes = 0;  ///< Dynamic; Turing has 64 KiB.
};

/// Queues a kernel. `name` labels it in profilers and in errors.
template <class... Parameters>
void launch(const char* name, void (*kernel)(Parameters...), const LaunchShape& shape, const Stream& stream,
            const std::type_identity_t<Parameters>&... arguments) {
    const cudaLaunchConfig_t config{.gridDim = shape.blocks,
                                    .blockDim = shape.threads,
                                    .dynamicSmemBytes = shape.sharedBytes,
                                    .stream = stream.handle()};
    if (constexpr std::size_t kGrantedUnasked = std::size_t{32} << 10U; shape.sharedBytes > kGrantedUnasked) {
        // Always the most, because the attribute is shared with other threads that launch this kernel.
        cudaFuncAttributes attributes{};
        check(cudaFuncGetAttributes(&attributes, kernel), name);
        const auto most = static_cast<int>(stream.device().sharedBytesPerBlock - attributes.sharedSizeBytes);
        check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most), name);
    }
    nvtxRangePushA(name);
    const cudaError_t status = cudaLaunchKernelEx(&config, kernel, arguments...);
    nvtxRangePop();
    check(status, name);
}

/// How many blocks of this shape the whole device runs at once.
template <class... Parameters>
int residentBlocks(void (*kernel)(Parameters...), int threads, std::size_t sharedBytes, const Stream& stream) {
    int perMultiprocessor = 0;
    stream.handle();
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perMultiprocessor, kernel, threads, sharedBytes),
          "sizing a grid");
    return (perMultiprocessor > 0 ? perMultiprocessor : 1) * stream.device().multiprocessors;
}

}  // namespace warplight::gpu
