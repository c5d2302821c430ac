#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "gpu/runtime/stream.h"

namespace warplight::gpu {

/// Uninitialized device memory from the stream-ordered pool. Copies share it.
///
/// The last copy frees it in the order of the stream that allocated it, so it may go as soon as the work that uses it
/// is queued there. Whoever uses it on another stream keeps a copy until that work is done.
class Buffer {
public:
    Buffer() = default;
    /// Throws OutOfMemory.
    Buffer(std::size_t bytes, const Stream& stream);

    template <class T = std::byte>
    T* data() const {
        return static_cast<T*>(memory_.get());
    }
    std::size_t bytes() const { return bytes_; }

private:
    std::shared_ptr<void> memory_;
    std::size_t bytes_ = 0;
};

/// Page-locked host memory, which the device reads and writes at the bus's full speed. Slow to allocate: reuse it.
class PinnedBuffer {
public:
    PinnedBuffer() = default;
    explicit PinnedBuffer(std::size_t bytes);

    std::byte* data() const { return static_cast<std::byte*>(memory_.get()); }
    std::size_t bytes() const { return bytes_; }

private:
    std::shared_ptr<void> memory_;
    std::size_t bytes_ = 0;
};

/// Queues a copy between any two kinds of memory. Pageable memory may be reused on return; pinned memory only once
/// the stream has passed the copy.
void copyBytes(const void* source, void* target, std::size_t bytes, const Stream& stream);

Buffer zeroedBuffer(std::size_t bytes, const Stream& stream);

/// For small tables, such as weights.
template <class T>
Buffer bufferOf(std::span<const T> values, const Stream& stream) {
    Buffer buffer(values.size_bytes(), stream);
    copyBytes(values.data(), buffer.data(), values.size_bytes(), stream);
    return buffer;
}

/// Caps the bytes that all buffers of the process hold together.
void setMemoryLimit(std::size_t bytes);
std::size_t memoryInUse();

}  // namespace warplight::gpu
