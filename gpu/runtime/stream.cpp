#include "gpu/runtime/stream.h"

#include <cstdint>
#include <limits>

#include "gpu/runtime/check.h"

namespace warplight::gpu {
namespace {

/// By default the pool returns freed memory to the driver at every wait, and the next allocation is slow again.
void keepFreedMemoryPooled(int deviceIndex) {
    cudaMemPool_t pool = nullptr;
    check(cudaDeviceGetDefaultMemPool(&pool, deviceIndex), "opening the memory pool");
    auto threshold = std::numeric_limits<std::uint64_t>::max();
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold), "setting up the memory pool");
}

}  // namespace

Stream::Stream() : Stream(gpu::device(devices().usable.empty() ? 0 : devices().usable.front().index)) {}

Stream::Stream(const Device& device) : device_(&gpu::device(device.index)) {
    check(cudaSetDevice(device.index), "opening the device");
    keepFreedMemoryPooled(device.index);
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
    handle_.reset(stream, cudaStreamDestroy);
}

CUstream_st* Stream::handle() const {
    cudaSetDevice(device_->index);  // If this fails, so does the call that takes the handle.
    return handle_.get();
}

void Stream::wait() const { check(cudaStreamSynchronize(handle()), "queued work"); }

Event::Event(const Stream& stream) {
    cudaStream_t queue = stream.handle();
    cudaEvent_t event = nullptr;
    check(cudaEventCreate(&event), "creating an event");
    handle_.reset(event, cudaEventDestroy);
    check(cudaEventRecord(event, queue), "recording an event");
}

void Event::wait() const { check(cudaEventSynchronize(handle_.get()), "queued work"); }

void Event::holdBack(const Stream& other) const {
    check(cudaStreamWaitEvent(other.handle(), handle_.get(), 0), "ordering two streams");
}

double Event::secondsSince(const Event& start) const {
    wait();
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, start.handle_.get(), handle_.get()), "reading a timer");
    return milliseconds / 1e3;
}

}  // namespace warplight::gpu
