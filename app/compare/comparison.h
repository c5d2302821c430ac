#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/compare/difference.h"
#include "app/compare/timing.h"
#include "app/engine/recipe.h"

namespace warplight {

/// What to compare. With a device, the GPU is set against all CPU threads; without, all threads against one.
struct Task {
    Image source;
    Recipe recipe;
    const gpu::Device* device = nullptr;
    std::string whyNoGpu;
    std::filesystem::path file;  ///< Where the source came from, if from a file.
};

/// Whether any step is not bypassed.
bool hasWork(const Recipe& recipe);

struct StepFigures {
    int index = 0;           ///< In the recipe.
    std::string text;        ///< Such as "gaussian:sigma=3".
    std::size_t pixels = 0;  ///< Of its input.
    std::size_t bytes = 0;   ///< Of its input and its result together: what a copy would move.
    std::optional<Timing> oneThread;
    Timing allThreads;
    std::optional<Timing> kernels;  ///< Device time, with a cold cache.
    Difference difference;          ///< Between results from the same input, against the filter's tolerance.
};

struct Transfers {
    Timing upload;
    Timing download;
};

struct Comparison {
    int threads = 1;
    std::vector<StepFigures> steps;      ///< Without the bypassed ones.
    std::optional<Transfers> transfers;  ///< Only with a GPU.
    std::optional<double> copySpeed;     ///< In bytes a second, read and written. Only from `measure`, with a GPU.
    Difference endToEnd;                 ///< Each side on its own results throughout. No tolerance applies.

    bool hasGpu() const { return transfers.has_value(); }
    /// Whether every step is within its tolerance.
    bool agrees() const;

    // Sums over the steps.
    Timing oneThread() const;
    Timing allThreads() const;
    Timing kernels() const;
    Timing withTransfers() const;

    /// The whole recipe on either side: all CPU threads and the GPU with its transfers, or else one thread and all.
    Timing baseline() const { return hasGpu() ? allThreads() : oneThread(); }
    Timing challenger() const { return hasGpu() ? withTransfers() : allThreads(); }
};

struct Compared {
    Comparison figures;
    Image baseline;    ///< The result of all CPU threads; without a GPU, of one.
    Image challenger;  ///< The result of the GPU; without one, of all CPU threads.
};

// These throw Cancelled soon after the job is stopped. OpenCV has one pool of threads for the whole process, so no
// other filtering on the CPU may run beside them.

/// Takes little longer than the slower side does once, and times one CPU thread only if there is no GPU.
Compared compareQuickly(const Task& task, const Job& job = {});

/// The same, with as many runs as `effort` asks for.
Compared compare(const Task& task, const Effort& effort, const Job& job = {});

/// Warmed-up medians for one CPU thread, all of them, and the GPU.
Compared measure(const Task& task, const Effort& effort = {}, const Job& job = {});

}  // namespace warplight
