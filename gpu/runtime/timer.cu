#include <algorithm>
#include <chrono>

#include "gpu/runtime/launch.cuh"
#include "gpu/runtime/timer.h"

namespace warplight::gpu {
namespace {

constexpr unsigned kFlushThreads = 256;

// Reading evicts the previous run's lines and leaves clean ones. Writing would leave the next run a cache full of
// lines to write back.
__global__ void flushCache(uint4* zeros) {
    uint4& own = zeros[blockIdx.x * kFlushThreads + threadIdx.x];
    if (const uint4 read = own; (read.x | read.y | read.z | read.w) != 0) own = {};
}

// Keeps the device busy until the host has queued all the work behind it.
__global__ void holdBack(long long cycles) {
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

}  // namespace

Timer::Timer(const Stream& stream) : stream_(stream), ballast_(zeroedBuffer(4 * stream.device().l2Bytes, stream)) {}

double Timer::time(const std::function<void()>& queueWork) {
    constexpr double kCyclesASecond = 2e9;  // Roughly, which is all that a generous wait needs.
    constexpr double kLeastWait = 50e-6;
    constexpr double kLongestWait = 2e-3;
    const double wait = std::min(kLeastWait + 2 * queueing_, kLongestWait);
    const unsigned blocks = ballast_.bytes() / sizeof(uint4) / kFlushThreads;
    launch("flush L2", flushCache, {blocks, kFlushThreads}, stream_, ballast_.data<uint4>());
    launch("hold back", holdBack, {1, 1}, stream_, static_cast<long long>(wait * kCyclesASecond));

    const auto began = std::chrono::steady_clock::now();
    const Event start(stream_);
    queueWork();
    const Event end(stream_);
    queueing_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return end.secondsSince(start);
}

}  // namespace warplight::gpu
