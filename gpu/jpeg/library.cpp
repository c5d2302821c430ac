#include "gpu/jpeg/library.h"

#include <string>
#include <utility>

#include "gpu/jpeg/codec.h"
#include "gpu/runtime/error.h"

namespace warplight::gpu {
namespace {

/// Scratch grows in steps of this, since each regrowth of pinned memory stalls the device.
constexpr std::size_t kGrowthBytes = std::size_t{2} << 20U;

/// nvJPEG reports a failed allocation under several codes, on the thread that made the call.
thread_local bool allocationFailed = false;

int pin(void*, void** memory, std::size_t bytes, cudaStream_t) {
    return cudaHostAlloc(memory, bytes, cudaHostAllocDefault);
}

int unpin(void*, void* memory, std::size_t, cudaStream_t) { return cudaFreeHost(memory); }

}  // namespace

void check(nvjpegStatus_t status, const char* activity) {
    const bool exhausted = std::exchange(allocationFailed, false) || status == NVJPEG_STATUS_ALLOCATOR_FAILURE;
    if (status == NVJPEG_STATUS_SUCCESS) return;
    cudaGetLastError();
    if (exhausted) throw OutOfMemory(std::string("nvJPEG ran out of memory in ") + activity);
    throw Error(std::string("nvJPEG failed in ") + activity + " with status " + std::to_string(status));
}

void finish(nvjpegStatus_t status, const char* activity, const Stream& stream) {
    sleepUntilDone(stream);
    check(status, activity);
}

nvjpegImage_t planesOf(ConstView view) {
    nvjpegImage_t image{};
    for (int channel = 0; channel < view.format.channels; ++channel) {
        image.channel[channel] = reinterpret_cast<unsigned char*>(const_cast<std::byte*>(view.planes(channel, 1).data));
        image.pitch[channel] = view.pitch;
    }
    return image;
}

JpegLibrary::JpegLibrary(const Device& device)
    : stream_(device), deviceAllocator_{allocate, release, this}, pinnedAllocator_{pin, unpin, nullptr} {
    const auto create = [&](nvjpegBackend_t backend) {
        // Without interpolated chroma, coloured edges come out blockier than libjpeg makes them.
        return nvjpegCreateExV2(backend, &deviceAllocator_, &pinnedAllocator_,
                                NVJPEG_FLAGS_UPSAMPLING_WITH_INTERPOLATION, handle_.address());
    };
    hasHardwareDecoder_ = create(NVJPEG_BACKEND_HARDWARE) == NVJPEG_STATUS_SUCCESS;
    if (!hasHardwareDecoder_) check(create(NVJPEG_BACKEND_DEFAULT), "starting");
    check(nvjpegSetDeviceMemoryPadding(kGrowthBytes, handle_), "starting");
    check(nvjpegSetPinnedMemoryPadding(kGrowthBytes, handle_), "starting");
}

int JpegLibrary::allocate(void* library, void** memory, std::size_t bytes, cudaStream_t) try {
    auto& self = *static_cast<JpegLibrary*>(library);
    const Buffer buffer(bytes, self.stream_);
    self.stream_.wait();  // Now any stream may use it.
    *memory = buffer.data();
    const std::scoped_lock lock(self.mutex_);
    self.lent_[*memory] = buffer;
    return cudaSuccess;
} catch (const Error&) {
    allocationFailed = true;
    return cudaErrorMemoryAllocation;
}

int JpegLibrary::release(void* library, void* memory, std::size_t, cudaStream_t user) {
    auto& self = *static_cast<JpegLibrary*>(library);
    cudaStreamSynchronize(user);  // A failure here would be thrown from one of nvJPEG's destructors.
    const std::scoped_lock lock(self.mutex_);
    self.lent_.erase(memory);
    return cudaSuccess;
}

}  // namespace warplight::gpu
