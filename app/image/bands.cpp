#include "app/image/bands.h"

#include <algorithm>
#include <atomic>
#include <cstdint>

#include <opencv2/core/utility.hpp>

#include "gpu/kernels/arithmetic.h"

namespace warplight {
namespace {

int bandCount(const Format& format, int halo) {
    constexpr std::size_t kCachedBytes = std::size_t{1} << 20U;
    constexpr std::size_t kBytesWorthAThread = std::size_t{32} << 10U;
    constexpr int kRowsPerHaloRow = 32;

    const int threads = std::max(cv::getNumThreads(), 1);
    const auto bandsOf = [&](std::size_t bytes) { return static_cast<int>(divideUp(format.bytes(), bytes)); };
    const int wanted = std::min(bandsOf(kCachedBytes), divideUp(format.height, std::max(halo * kRowsPerHaloRow, 1)));
    const int worthwhile = std::min(bandsOf(kBytesWorthAThread), format.height / std::max(halo, 1));
    return std::max(std::min(roundUp(wanted, threads), worthwhile), 1);
}

}  // namespace

void Job::throwIfStopped() const {
    if (stop.stop_requested()) throw Cancelled();
}

void Job::report(double fraction) const {
    if (onProgress) onProgress(fraction);
}

Job Job::part(int index, int count) const {
    if (!onProgress) return *this;
    return {stop, [whole = onProgress, index, count](double fraction) { whole((index + fraction) / count); }};
}

void forEachInParallel(int count, const Job& job, const std::function<void(int index)>& work) {
    std::atomic<int> next = 0;
    std::atomic<int> done = 0;
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    const auto takeTurns = [&](const cv::Range&) {
        try {
            for (int index = next++; index < count && !failed; index = next++) {
                job.throwIfStopped();
                work(index);
                job.report(static_cast<double>(++done) / count);
            }
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    };
    if (const cv::Range threads(0, std::min(count, cv::getNumThreads())); threads.size() > 1) {
        cv::parallel_for_(threads, takeTurns);
    } else {
        takeTurns(threads);
    }
    if (failure) std::rethrow_exception(failure);
}

void forEachBand(const Format& format, const Job& job, const std::function<void(cv::Range rows)>& work, int halo) {
    const int count = bandCount(format, halo);
    const auto edge = [&](int band) { return static_cast<int>(std::int64_t{format.height} * band / count); };
    forEachInParallel(count, job, [&](int band) { work({edge(band), edge(band + 1)}); });
}

}  // namespace warplight
