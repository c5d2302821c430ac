#include "app/engine/backend.h"

#include <algorithm>
#include <format>

#include <opencv2/core/utility.hpp>

#include "app/engine/run.h"
#include "app/engine/transfer.h"
#include "gpu/runtime/error.h"

namespace warplight {
namespace {

constexpr double kSecondsToStartCuda = 0.3;

bool changesNothing(const Recipe& recipe) { return std::ranges::all_of(recipe, &Step::bypassed); }

/// Roughly, on one core.
double nanosecondsPerSample(const Step& step) {
    if (step.bypassed) return 0;
    const int reach = step.filter->reach == nullptr ? kWholeImage : step.filter->reach(step.values);
    if (reach == kWholeImage) return 3;
    const double side = 2. * reach + 1;
    return 1 + (step.filter->family == Family::Rank ? 0.3 * side * side : 0.1 * side);
}

}  // namespace

double secondsOnCpu(const Recipe& recipe, const Header& input, double moreNanoseconds) {
    double nanoseconds = moreNanoseconds;
    for (const Step& step : recipe) nanoseconds += nanosecondsPerSample(step);
    double samples = 0;
    for (const PageHeader& page : input.pages)
        samples += static_cast<double>(page.format.pixels()) * page.format.channels;
    return samples * nanoseconds * 1e-9 / cv::getNumThreads();
}

std::string BackendChoice::description() const {
    if (device != nullptr) return std::format("CUDA ({})", device->name);
    return whyCpu.empty() ? "CPU" : std::format("CPU ({})", whyCpu);
}

BackendChoice chooseBackend(const BackendOptions& options) {
    if (options.backend == Backend::Cpu) return {};
    if (options.gpuMemory) gpu::setMemoryLimit(*options.gpuMemory);
    const auto& [usable, whyNone] = gpu::devices();
    if (usable.empty() && options.backend == Backend::Auto && !options.device) return {.whyCpu = whyNone};
    const int index = options.device.value_or(usable.empty() ? 0 : usable.front().index);
    return {.device = &gpu::device(index), .mayFallBack = options.backend == Backend::Auto};
}

BackendChoice chooseBackend(const BackendOptions& options, const Recipe& recipe, const Header& input) {
    if (options.leavesTheChoice() && secondsOnCpu(recipe, input) < kSecondsToStartCuda)
        return {.whyCpu = "quicker than starting CUDA for this job"};
    return chooseBackend(options);
}

Outcome<Image> runRecipe(const Recipe& recipe, const Image& source, const BackendChoice& backend, const Job& job) {
    if (backend.device == nullptr || changesNothing(recipe)) return {runOnCpu(recipe, source, job), backend};
    job.throwIfStopped();
    try {
        const gpu::Stream stream(*backend.device);
        Image result = download(runOnGpu(recipe, upload(source, stream), stream), stream);
        job.report(1);
        return {std::move(result), backend};
    } catch (const gpu::OutOfMemory& shortage) {
        const std::string cause = std::format("the image does not fit the GPU's memory: {}", shortage.what());
        if (!backend.mayFallBack) throw gpu::OutOfMemory(cause + "; --backend auto runs it on the CPU");
        return {runOnCpu(recipe, source, job), {.whyCpu = cause}};
    }
}

Outcome<Document> runRecipe(const Recipe& recipe, Document document, const BackendChoice& backend, const Job& job) {
    BackendChoice ranOn = backend;
    const int count = static_cast<int>(document.pages.size());
    for (int index = 0; index < count; ++index) {
        Page& page = document.pages[index];
        const Outcome<Image> outcome = runRecipe(recipe, page.image, backend, job.part(index, count));
        page = {outcome.result, metadataAfter(recipe, {page.image.format(), page.image.content.levels}, page.metadata)};
        if (outcome.ranOn.device == nullptr) ranOn = outcome.ranOn;
    }
    return {std::move(document), ranOn};
}

}  // namespace warplight
