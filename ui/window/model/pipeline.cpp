#include "ui/window/model/pipeline.h"

#include <algorithm>

#include "app/compare/timing.h"
#include "app/engine/run.h"
#include "app/engine/transfer.h"
#include "gpu/runtime/error.h"
#include "ui/window/model/worker.h"

namespace warplight::ui {

Pipeline::Run Pipeline::run(const Picture& source, const Recipe& recipe, const BackendOptions& options,
                            const Job& job) {
    const BackendChoice backend = chooseBackend(options);
    if (source.id() != source_.id() || backend.device != uploaded_.device()) {
        uploaded_ = {};
        gpuStages_.clear();
        keepsGpuResults_ = true;
    }
    if (source.id() != source_.id()) cpuStages_.clear();
    source_ = source;
    if (backend.device == nullptr) return onCpu(recipe, backend, job);

    while (true) {
        try {
            return onGpu(recipe, backend);
        } catch (const gpu::OutOfMemory&) {
            if (!keepsGpuResults_) return onCpu(recipe, {.whyCpu = "this job does not fit the GPU's memory"}, job);
            saveGpuMemory();
        }
    }
}

void Pipeline::saveGpuMemory() {
    gpuStages_.clear();
    keepsGpuResults_ = false;
}

/// Stages beyond a shorter recipe stay, so that looking at an earlier step costs nothing.
void Pipeline::keepReusable(Stages& stages, const Recipe& recipe) {
    const auto [stage, step] = std::ranges::mismatch(stages, recipe, {}, &Stage::step);
    if (step != recipe.end()) stages.erase(stage, stages.end());
}

Pipeline::Run Pipeline::runOf(const Picture& source, const Stages& stages, const Recipe& recipe,
                              const BackendChoice& ranOn) {
    Run run{source, recipe.empty() ? source : stages[recipe.size() - 1].result, {}, ranOn};
    for (std::size_t index = 0; index < recipe.size(); ++index) run.stepSeconds.push_back(stages[index].seconds);
    return run;
}

Pipeline::Run Pipeline::onGpu(const Recipe& recipe, const BackendChoice& backend) {
    const gpu::Device& device = *backend.device;
    if (!stream_ || &stream_->device() != &device) stream_.emplace(device);
    if (uploaded_.empty()) uploaded_ = source_.alsoOn(device, upload(source_.toHost(), *stream_));

    keepReusable(gpuStages_, recipe);
    Stages stages = gpuStages_;  // The kept ones change only once the new results are finished.
    const std::size_t first = stages.size();
    std::vector<gpu::Event> marks = {gpu::Event(*stream_)};
    for (std::size_t index = first; index < recipe.size(); ++index) {
        const Picture& input = stages.empty() ? uploaded_ : stages.back().result;
        const Picture result =
            recipe[index].bypassed ? input : Picture(runOnGpu(recipe[index], input.planes(), *stream_), device);
        if (!keepsGpuResults_ && !stages.empty()) stages.back().result = {};
        stages.push_back({recipe[index], result});
        marks.emplace_back(*stream_);
    }
    stream_->wait();
    for (std::size_t mark = 1; mark < marks.size(); ++mark)
        stages[first + mark - 1].seconds = marks[mark].secondsSince(marks[mark - 1]);

    if (keepsGpuResults_) gpuStages_ = stages;
    cpuStages_.clear();
    return runOf(uploaded_, stages, recipe, backend);
}

Pipeline::Run Pipeline::onCpu(const Recipe& recipe, const BackendChoice& backend, const Job& job) {
    keepReusable(cpuStages_, recipe);
    const auto first = static_cast<int>(cpuStages_.size());
    const auto count = static_cast<int>(recipe.size());
    for (int index = first; index < count; ++index) {
        Stage stage{recipe[index], cpuStages_.empty() ? source_ : cpuStages_.back().result};
        if (!stage.step.bypassed) {
            const auto cores = claimAllCores();
            stage.seconds = secondsOf([&] {
                stage.result =
                    Picture(runOnCpu(stage.step, stage.result.toHost(), job.part(index - first, count - first)));
            });
        }
        cpuStages_.push_back(std::move(stage));
    }
    return runOf(source_, cpuStages_, recipe, backend);
}

}  // namespace warplight::ui
