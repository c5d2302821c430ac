#pragma once

// Private to gpu/jpeg: this header brings in nvJPEG.

#include <map>
#include <memory>
#include <mutex>

#include <nvjpeg.h>

#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// Throws Error or OutOfMemory, naming `activity`, unless `status` is success.
void check(nvjpegStatus_t status, const char* activity);

/// Sleeps until the stream is done, even after a failure, so that nothing is freed under queued work. Then checks.
void finish(nvjpegStatus_t status, const char* activity, const Stream& stream);

nvjpegImage_t planesOf(ConstView view);

/// One of nvJPEG's objects. Its address is where a create function puts it.
template <class Handle, nvjpegStatus_t (*kDestroy)(Handle)>
class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() {
        if (handle_) kDestroy(handle_);
    }

    Handle* address() { return &handle_; }
    operator Handle() const { return handle_; }

private:
    Handle handle_ = nullptr;
};

/// nvJPEG on one device. Its scratch memory is held in Buffers, so it comes from the pool and counts towards the limit.
class JpegLibrary {
public:
    explicit JpegLibrary(const Device& device);

    nvjpegHandle_t handle() const { return handle_; }
    const Device& device() const { return stream_.device(); }
    bool hasHardwareDecoder() const { return hasHardwareDecoder_; }
    nvjpegDevAllocatorV2_t* deviceAllocator() { return &deviceAllocator_; }
    nvjpegPinnedAllocatorV2_t* pinnedAllocator() { return &pinnedAllocator_; }

private:
    static int allocate(void* library, void** memory, std::size_t bytes, cudaStream_t user);
    static int release(void* library, void* memory, std::size_t bytes, cudaStream_t user);

    Stream stream_;
    std::mutex mutex_;
    std::map<void*, Buffer> lent_;
    nvjpegDevAllocatorV2_t deviceAllocator_;
    nvjpegPinnedAllocatorV2_t pinnedAllocator_;
    Owned<nvjpegHandle_t, nvjpegDestroy> handle_;
    bool hasHardwareDecoder_ = false;
};

}  // namespace warplight::gpu
