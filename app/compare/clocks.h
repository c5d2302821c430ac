#pragma once

// How each side is timed. Every comparison, sweep and study goes through here.

#include "app/compare/timing.h"
#include "app/engine/recipe.h"
#include "gpu/runtime/timer.h"

namespace warplight {

/// As `repeat`, but reports progress and heeds a stop between runs.
Timing repeat(const Effort& effort, const Job& job, const std::function<double()>& run);

template <class Result>
struct Timed {
    Timing timing;
    Result result;
};

/// By the wall clock, with the allocation of the result.
Timed<Image> timeOnCpu(const Recipe& recipe, const Image& source, int threads, const Effort& effort, const Job& job);

class GpuClock {
public:
    /// It always warms up, whatever the effort: a first call loads code and pins memory.
    GpuClock(const gpu::Device& device, const Effort& effort);

    const gpu::Stream& stream() const { return stream_; }

    /// By the wall clock, between the host's ordinary memory and planes on the device.
    Timed<DeviceImage> timeUpload(const Image& image, const Job& job) const;
    Timed<Image> timeDownload(const DeviceImage& image, const Job& job) const;
    /// By the device's clock.
    Timed<DeviceImage> timeKernels(const Recipe& recipe, const DeviceImage& source, const Job& job);

    /// Bytes a second within the device's memory, counting both what is read and what is written.
    double copySpeed(const Job& job);
    /// Bytes a second between the device and pinned memory.
    double uploadSpeed(const Job& job);
    double downloadSpeed(const Job& job);

private:
    double speedOfCopy(const void* source, void* target, std::size_t bytes, const Job& job);

    gpu::Stream stream_;
    gpu::Timer timer_;
    Effort effort_;
};

}  // namespace warplight
