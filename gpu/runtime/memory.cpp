#include "gpu/runtime/memory.h"

#include <atomic>
#include <limits>
#include <string>

#include "gpu/runtime/check.h"
#include "gpu/runtime/error.h"

namespace warplight::gpu {
namespace {

std::atomic<std::size_t> limit = std::numeric_limits<std::size_t>::max();
std::atomic<std::size_t> inUse = 0;

std::string mebibytes(std::size_t bytes) { return std::to_string((bytes + (1U << 20U) - 1) >> 20U) + " MiB"; }

}  // namespace

Buffer::Buffer(std::size_t bytes, const Stream& stream) : bytes_(bytes) {
    void* memory = nullptr;
    if (const std::size_t needed = inUse += bytes; needed > limit) {
        inUse -= bytes;
        throw OutOfMemory("the GPU needs at least " + mebibytes(needed) + ", and its limit is " + mebibytes(limit));
    }
    if (const cudaError_t status = cudaMallocAsync(&memory, bytes, stream.handle()); status != cudaSuccess) {
        inUse -= bytes;
        check(status, ("allocating " + mebibytes(bytes)).c_str());
    }
    memory_.reset(memory, [bytes, stream](void* freed) {
        cudaFreeAsync(freed, stream.handle());
        inUse -= bytes;
    });
}

PinnedBuffer::PinnedBuffer(std::size_t bytes) : bytes_(bytes) {
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, bytes, cudaHostAllocPortable), "pinning host memory");
    memory_.reset(memory, cudaFreeHost);
}

void copyBytes(const void* source, void* target, std::size_t bytes, const Stream& stream) {
    check(cudaMemcpyAsync(target, source, bytes, cudaMemcpyDefault, stream.handle()), "a copy");
}

Buffer zeroedBuffer(std::size_t bytes, const Stream& stream) {
    Buffer buffer(bytes, stream);
    check(cudaMemsetAsync(buffer.data(), 0, bytes, stream.handle()), "clearing a buffer");
    return buffer;
}

void setMemoryLimit(std::size_t bytes) { limit = bytes; }

std::size_t memoryInUse() { return inUse; }

}  // namespace warplight::gpu
