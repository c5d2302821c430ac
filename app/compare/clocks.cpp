#include "app/compare/clocks.h"

#include <algorithm>

#include "app/engine/run.h"
#include "app/engine/transfer.h"
#include "app/image/thread_pool.h"

namespace warplight {
namespace {

constexpr std::size_t kBusBytes = std::size_t{64} << 20U;

/// Frees each result before the clock starts for the next.
template <class Result>
Timed<Result> timeByWall(const Effort& effort, const Job& job, const std::function<Result()>& make) {
    Result result;
    const Timing timing = repeat(effort, job, [&] {
        result = {};
        return secondsOf([&] { result = make(); });
    });
    return {timing, std::move(result)};
}

}  // namespace

Timing repeat(const Effort& effort, const Job& job, const std::function<double()>& run) {
    double runs = 0;
    return repeat(effort, [&] {
        job.throwIfStopped();
        const double seconds = run();
        job.report(std::min(++runs / (effort.least + 1), 1.));
        return seconds;
    });
}

Timed<Image> timeOnCpu(const Recipe& recipe, const Image& source, int threads, const Effort& effort, const Job& job) {
    const ThreadLimit limit(threads);
    return timeByWall<Image>(effort, job, [&] { return runOnCpu(recipe, source, {job.stop}); });
}

GpuClock::GpuClock(const gpu::Device& device, const Effort& effort)
    : stream_(device), timer_(stream_), effort_{std::max(effort.least, 1), effort.most, effort.seconds} {}

Timed<DeviceImage> GpuClock::timeUpload(const Image& image, const Job& job) const {
    stream_.wait();
    return timeByWall<DeviceImage>(effort_, job, [&] {
        DeviceImage uploaded = upload(image, stream_);
        stream_.wait();
        return uploaded;
    });
}

Timed<Image> GpuClock::timeDownload(const DeviceImage& image, const Job& job) const {
    stream_.wait();
    return timeByWall<Image>(effort_, job, [&] { return download(image, stream_); });
}

Timed<DeviceImage> GpuClock::timeKernels(const Recipe& recipe, const DeviceImage& source, const Job& job) {
    DeviceImage result;
    const Timing timing = repeat(effort_, job, [&] {
        result = {};
        return timer_.time([&] { result = runOnGpu(recipe, source, stream_); });
    });
    return {timing, std::move(result)};
}

double GpuClock::copySpeed(const Job& job) {
    const std::size_t bytes = std::min(8 * stream_.device().l2Bytes, std::size_t{256} << 20U);
    const gpu::Buffer source = gpu::zeroedBuffer(bytes, stream_);
    const gpu::Buffer target(bytes, stream_);
    return 2 * speedOfCopy(source.data(), target.data(), bytes, job);
}

double GpuClock::uploadSpeed(const Job& job) {
    const gpu::PinnedBuffer source(kBusBytes);
    const gpu::Buffer target(kBusBytes, stream_);
    return speedOfCopy(source.data(), target.data(), kBusBytes, job);
}

double GpuClock::downloadSpeed(const Job& job) {
    const gpu::Buffer source = gpu::zeroedBuffer(kBusBytes, stream_);
    const gpu::PinnedBuffer target(kBusBytes);
    return speedOfCopy(source.data(), target.data(), kBusBytes, job);
}

double GpuClock::speedOfCopy(const void* source, void* target, std::size_t bytes, const Job& job) {
    const auto copy = [&] { gpu::copyBytes(source, target, bytes, stream_); };
    return static_cast<double>(bytes) / repeat(effort_, job, [&] { return timer_.time(copy); }).median;
}

}  // namespace warplight
