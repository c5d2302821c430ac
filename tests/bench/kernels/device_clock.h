#pragma once

#include <functional>

#include "app/compare/timing.h"
#include "gpu/runtime/timer.h"

namespace warplight::bench {

/// Times every contestant in the same way, on one stream.
class DeviceClock {
public:
    const gpu::Stream& stream() const { return stream_; }

    Timing measure(const Effort& effort, const std::function<void()>& queueWork) {
        return repeat(effort, [&] { return timer_.time(queueWork); });
    }

private:
    gpu::Stream stream_;
    gpu::Timer timer_{stream_};
};

}  // namespace warplight::bench
