#pragma once

#include <functional>

#include "gpu/runtime/memory.h"

namespace warplight::gpu {

/// Times work on the device as a profiler would: with a cold cache, and without the host's launch overhead.
class Timer {
public:
    explicit Timer(const Stream& stream);

    /// Device seconds for what `queueWork` queues on the stream. The first call for some work is a warm-up, from
    /// which the timer also learns how long the queueing takes.
    double time(const std::function<void()>& queueWork);

private:
    Stream stream_;
    Buffer ballast_;
    double queueing_ = 0;
};

}  // namespace warplight::gpu
