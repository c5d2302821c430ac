#pragma once

#include <optional>
#include <vector>

#include "app/engine/backend.h"
#include "gpu/runtime/stream.h"
#include "ui/window/model/picture.h"

namespace warplight::ui {

/// Runs one recipe after another, and keeps each step's result, so that a change to step k costs only the steps from
/// k on. For one thread.
class Pipeline {
public:
    struct Run {
        Picture original;  ///< Also on the GPU, if that ran.
        Picture result;
        std::vector<double> stepSeconds;
        BackendChoice ranOn;
    };

    /// If the GPU's memory is short, the kept results go first; if it is still short, the CPU takes over.
    Run run(const Picture& source, const Recipe& recipe, const BackendOptions& options, const Job& job = {});

    /// Keeps no results on the GPU until the source changes.
    void saveGpuMemory();

private:
    struct Stage {
        Step step;
        Picture result;
        double seconds = 0;
    };
    using Stages = std::vector<Stage>;

    static void keepReusable(Stages& stages, const Recipe& recipe);
    static Run runOf(const Picture& source, const Stages& stages, const Recipe& recipe, const BackendChoice& ranOn);
    Run onGpu(const Recipe& recipe, const BackendChoice& backend);
    Run onCpu(const Recipe& recipe, const BackendChoice& backend, const Job& job);

    std::optional<gpu::Stream> stream_;
    Picture source_;
    Picture uploaded_;
    Stages gpuStages_;
    Stages cpuStages_;
    bool keepsGpuResults_ = true;
};

}  // namespace warplight::ui
