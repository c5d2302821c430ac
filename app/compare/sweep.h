#pragma once

#include <string_view>

#include "app/compare/comparison.h"
#include "app/compare/laws.h"

namespace warplight {

struct SweepPoint {
    double x = 0;       ///< Pixels, or the parameter's value.
    Timing baseline;    ///< The better of one CPU thread and all; without a GPU, one.
    Timing challenger;  ///< The GPU with its transfers; without one, all CPU threads.
    Timing kernels;     ///< Only with a GPU.
};

/// The time of the whole recipe against the image's size or one parameter.
struct Sweep {
    std::string target;
    int threads = 1;
    bool hasGpu = false;
    std::vector<SweepPoint> points;  ///< By rising x, and never empty.

    bool isOverSize() const;
    /// An x with its unit.
    std::string placeOf(double x) const;
    Lead lead() const;
    /// If the pixels were on the device already, and stayed there.
    Lead leadOfKernels() const;
};

constexpr std::string_view kSizeTarget = "size";
constexpr Effort kSweepEffort{.least = 0, .most = 9, .seconds = 0.2};

/// "size", then each numeric parameter: "gaussian.sigma", or "2.sigma" where a filter occurs twice.
std::vector<std::string> sweepTargets(const Recipe& recipe);

/// Throws the UsageError that `sweep` would, which lists the targets.
void checkSweepTarget(const Recipe& recipe, std::string_view target);

/// Other sizes are cut from the source or mirrored around it, so they have its kind of detail. Leaves out what the
/// recipe refuses, and what does not fit the GPU.
Sweep sweep(const Task& task, std::string_view target, const Effort& effort = kSweepEffort, const Job& job = {});

}  // namespace warplight
