#include "app/compare/comparison.h"

#include <algorithm>

#include <opencv2/core/utility.hpp>

#include "app/compare/clocks.h"
#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/engine/transfer.h"

namespace warplight {
namespace {

enum class Depth : std::uint8_t { TwoSides, Everything };

/// Each step gets the baseline's previous result on both sides. On its own results a side would carry one level's
/// difference from a blur into a threshold, which would turn it into black against white.
class Contest {
public:
    Contest(const Task& task, const Effort& effort, Depth depth) : task_(task), effort_(effort), depth_(depth) {
        if (task.device != nullptr) gpu_.emplace(*task.device, effort);
    }

    Compared run(const Job& job) {
        Compared outcome{.figures = {.threads = threads_}, .baseline = task_.source};
        Comparison& figures = outcome.figures;
        const int steps = static_cast<int>(task_.recipe.size());
        for (int index = 0; index < steps; ++index) {
            if (task_.recipe[index].bypassed) continue;
            figures.steps.push_back(judgeStep(index, outcome, job.part(index, steps + 1)));
        }

        const Job rest = job.part(steps, steps + 1);
        if (gpu_) {
            const auto [upload, source] = gpu_->timeUpload(task_.source, rest.part(0, 3));
            const DeviceImage result = runOnGpu(task_.recipe, source, gpu_->stream());
            const auto [download, image] = gpu_->timeDownload(result, rest.part(1, 3));
            figures.transfers = {upload, download};
            outcome.challenger = image;
            if (depth_ == Depth::Everything) figures.copySpeed = gpu_->copySpeed(rest.part(2, 3));
        } else if (figures.steps.size() != 1) {
            outcome.challenger = runOnCpu(task_.recipe, task_.source, rest);
        }
        figures.endToEnd = measureDifference(outcome.baseline, outcome.challenger);
        job.report(1);
        return outcome;
    }

private:
    /// Replaces both images of `sides` with the step's results from the baseline's.
    StepFigures judgeStep(int index, Compared& sides, const Job& job) {
        const Step& step = task_.recipe[index];
        const Image input = sides.baseline;
        StepFigures figures{.index = index, .text = formatStep(step), .pixels = input.format().pixels()};

        if (!gpu_ || depth_ == Depth::Everything) {
            const auto [timing, result] = timeOnCpu({step}, input, 1, effort_, job.part(0, 3));
            figures.oneThread = timing;
            sides.baseline = result;
        }
        const auto [timing, result] = timeOnCpu({step}, input, threads_, effort_, job.part(1, 3));
        figures.allThreads = timing;
        (gpu_ ? sides.baseline : sides.challenger) = result;
        if (gpu_) {
            const auto [kernels, onDevice] = gpu_->timeKernels({step}, upload(input, gpu_->stream()), job.part(2, 3));
            figures.kernels = kernels;
            sides.challenger = download(onDevice, gpu_->stream());
        }

        job.throwIfStopped();
        figures.bytes = input.format().bytes() + result.format().bytes();
        figures.difference = measureDifference(sides.baseline, sides.challenger, step.filter->tolerance);
        return figures;
    }

    const Task& task_;
    Effort effort_;
    Depth depth_;
    int threads_ = cv::getNumThreads();
    std::optional<GpuClock> gpu_;
};

template <class Member>
Timing sumOf(const std::vector<StepFigures>& steps, Member member) {
    Timing sum;
    for (const StepFigures& step : steps) sum = sum + std::optional<Timing>(step.*member).value_or(Timing{});
    return sum;
}

}  // namespace

bool hasWork(const Recipe& recipe) { return !std::ranges::all_of(recipe, &Step::bypassed); }

bool Comparison::agrees() const { return std::ranges::all_of(steps, &Difference::tolerable, &StepFigures::difference); }

Timing Comparison::oneThread() const { return sumOf(steps, &StepFigures::oneThread); }

Timing Comparison::allThreads() const { return sumOf(steps, &StepFigures::allThreads); }

Timing Comparison::kernels() const { return sumOf(steps, &StepFigures::kernels); }

Timing Comparison::withTransfers() const {
    return transfers ? transfers->upload + kernels() + transfers->download : Timing{};
}

Compared compareQuickly(const Task& task, const Job& job) {
    return compare(task, {.least = 0, .most = 5, .seconds = 0.02}, job);
}

Compared compare(const Task& task, const Effort& effort, const Job& job) {
    return Contest(task, effort, Depth::TwoSides).run(job);
}

Compared measure(const Task& task, const Effort& effort, const Job& job) {
    return Contest(task, effort, Depth::Everything).run(job);
}

}  // namespace warplight
