#include "gpu/display/shared_texture.h"

#include <utility>

#include "gpu/display/patch_math.h"
#include "gpu/runtime/check.h"

// From cuda_gl_interop.h, which needs OpenGL's headers, and the toolkit has none.
extern "C" {
cudaError_t cudaGLGetDevices(unsigned* count, int* devices, unsigned room, int deviceList);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource** resource, unsigned image, unsigned target,
                                        unsigned flags);
}

namespace warplight::gpu {
namespace {

constexpr int kAllDevices = 1;
constexpr unsigned kTexture2d = 0x0DE1;

}  // namespace

std::string whyNoInterop(const Stream& stream) {
    stream.handle();
    unsigned count = 0;
    int device = 0;
    const cudaError_t status = cudaGLGetDevices(&count, &device, 1, kAllDevices);
    cudaGetLastError();  // A refusal is an answer here, and must not reach a later call.
    return status == cudaSuccess && count > 0 ? "" : "OpenGL does not run on an NVIDIA GPU";
}

SharedTexture::SharedTexture(unsigned texture, Stream stream) : stream_(std::move(stream)) {
    stream_.handle();
    cudaGraphicsResource_t resource = nullptr;
    check(cudaGraphicsGLRegisterImage(&resource, texture, kTexture2d, cudaGraphicsRegisterFlagsWriteDiscard),
          "registering a texture");
    resource_.reset(resource, [owner = stream_](cudaGraphicsResource_t registered) {
        cudaStreamSynchronize(owner.handle());
        cudaGraphicsUnregisterResource(registered);
    });
}

void SharedTexture::fill(const Buffer& texels, int width, int height) const {
    cudaStream_t queue = stream_.handle();
    cudaGraphicsResource_t resource = resource_.get();
    check(cudaGraphicsMapResources(1, &resource, queue), "mapping a texture");

    cudaArray_t array = nullptr;  // It may be another one after every map.
    cudaError_t status = cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0);
    const std::size_t rowBytes = width * sizeof(Texel);
    if (status == cudaSuccess)
        status = cudaMemcpy2DToArrayAsync(array, 0, 0, texels.data(), rowBytes, rowBytes, height,
                                          cudaMemcpyDeviceToDevice, queue);

    check(cudaGraphicsUnmapResources(1, &resource, queue), "unmapping a texture");
    check(status, "filling a texture");
}

}  // namespace warplight::gpu
