#pragma once

#include <exception>
#include <functional>
#include <stop_token>

#include <opencv2/core/types.hpp>

#include "gpu/runtime/format.h"

namespace warplight {

/// Lets another thread stop and watch long work.
struct Job {
    std::stop_token stop;
    std::function<void(double fraction)> onProgress;  ///< Called from any of the working threads.

    void throwIfStopped() const;
    void report(double fraction) const;
    /// The job for part `index` of `count` equal parts.
    Job part(int index, int count) const;
};

class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Calls `work(0)` to `work(count - 1)` on OpenCV's threads, inside which OpenCV itself runs serially. Throws the
/// first exception of any call, or Cancelled, once the calls under way have ended.
void forEachInParallel(int count, const Job& job, const std::function<void(int index)>& work);

/// Divides the rows among the threads, in bands small enough to stay in cache and to cancel quickly. `halo` is how
/// many rows beyond each end a band has to read; bands grow to keep that a small share of their work.
void forEachBand(const Format& format, const Job& job, const std::function<void(cv::Range rows)>& work, int halo = 0);

}  // namespace warplight
