#pragma once

#include <memory>

#include "gpu/runtime/device.h"

struct CUstream_st;
struct CUevent_st;

namespace warplight::gpu {

/// An ordered queue of work on one device. Copies share the queue, and buffers keep theirs alive.
class Stream {
public:
    /// On the first usable device. Throws Error if there is none.
    Stream();
    explicit Stream(const Device& device);

    const Device& device() const { return *device_; }
    /// Also makes the device current on the calling thread, as every CUDA call with the handle requires.
    CUstream_st* handle() const;
    /// Blocks until all queued work is done, and throws if any of it failed.
    void wait() const;

private:
    const Device* device_;
    std::shared_ptr<CUstream_st> handle_;
};

/// The point in a stream that its queue had reached when the event was made.
class Event {
public:
    explicit Event(const Stream& stream);

    /// Blocks until the stream has passed this point.
    void wait() const;
    /// Makes all later work on `other` wait for this point, without blocking the caller.
    void holdBack(const Stream& other) const;
    /// Device time from `start` to this point. Waits for it.
    double secondsSince(const Event& start) const;

private:
    std::shared_ptr<CUevent_st> handle_;
};

}  // namespace warplight::gpu
