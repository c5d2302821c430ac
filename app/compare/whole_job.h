#pragma once

#include "app/compare/comparison.h"
#include "app/compare/laws.h"

namespace warplight {

/// Reading a file, filtering it and writing the result: Amdahl's law on the user's own job.
struct WholeJob {
    bool hasGpu = false;
    std::string readAs;  ///< Such as "JPEG".
    std::string writtenAs;

    Timing reading;
    Timing writing;
    Timing baselineFiltering;    ///< On all CPU threads; without a GPU, on one.
    Timing challengerFiltering;  ///< The kernels; without a GPU, all CPU threads.
    Timing transfers;

    /// From start to end, by themselves: these are not sums of the above.
    Timing baselineWhole;
    Timing challengerWhole;

    std::vector<ThreadTime> scaling;  ///< Filtering on one CPU thread, and so on up to all.

    int threads() const { return scaling.back().threads; }
    Amdahl prediction() const;
    double measuredSpeedUp() const { return baselineWhole.median / challengerWhole.median; }
};

/// Writes only into a temporary folder. An image without a file of its own, such as one page of many, gets one there.
WholeJob measureWholeJob(const Task& task, const Effort& effort = {}, const Job& job = {});

}  // namespace warplight
