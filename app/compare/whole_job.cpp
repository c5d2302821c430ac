#include "app/compare/whole_job.h"

#include <QTemporaryDir>

#include <opencv2/core/utility.hpp>

#include "app/compare/clocks.h"
#include "app/engine/backend.h"
#include "app/error.h"
#include "app/files/read.h"
#include "app/files/write.h"
#include "app/image/thread_pool.h"

namespace warplight {
namespace {

std::filesystem::path nameFor(std::filesystem::path stem, FileFormat format) {
    return stem += traitsOf(format).extensions.front();
}

std::filesystem::path inputFor(const Task& task, const std::filesystem::path& folder, const Job& job) {
    const Format format = task.source.format();
    FileFormat type = format.sample == Sample::U8 && !format.hasAlpha() ? FileFormat::Jpeg : FileFormat::Tiff;
    if (!task.file.empty()) {
        const Header header = readHeader(task.file);
        if (header.pages.size() == 1) return task.file;
        type = defaultOutputFormat(header.format, format.sample);
    }
    const std::filesystem::path standIn = nameFor(folder / "source", type);
    writeDocument({{{task.source}}, type}, standIn, {}, {job.stop});
    return standIn;
}

std::vector<int> threadCounts(int all) {
    std::vector<int> counts;
    for (int threads = 1; threads < all; threads *= 2) counts.push_back(threads);
    counts.push_back(all);
    return counts;
}

void timeFiltering(WholeJob& times, const Task& task, const Effort& effort, const Job& job) {
    const std::vector<int> counts = threadCounts(cv::getNumThreads());
    const int parts = static_cast<int>(counts.size());
    std::vector<Timing> onCpu;
    for (int index = 0; index < parts; ++index) {
        onCpu.push_back(timeOnCpu(task.recipe, task.source, counts[index], effort, job.part(index, parts)).timing);
        times.scaling.push_back({counts[index], onCpu.back().median});
    }
    times.baselineFiltering = times.hasGpu ? onCpu.back() : onCpu.front();
    times.challengerFiltering = onCpu.back();
    if (!times.hasGpu) return;

    GpuClock gpu(*task.device, effort);
    const auto [upload, uploaded] = gpu.timeUpload(task.source, {job.stop});
    const auto [kernels, result] = gpu.timeKernels(task.recipe, uploaded, {job.stop});
    times.challengerFiltering = kernels;
    times.transfers = upload + gpu.timeDownload(result, {job.stop}).timing;
}

}  // namespace

Amdahl WholeJob::prediction() const {
    return applyAmdahl({.untouched = reading.median + writing.median,
                        .before = baselineFiltering.median,
                        .after = challengerFiltering.median,
                        .added = transfers.median});
}

WholeJob measureWholeJob(const Task& task, const Effort& effort, const Job& job) {
    constexpr int kPhases = 5;
    if (!hasWork(task.recipe)) throw UsageError("there is no step to speed up; add one, such as -f gaussian:sigma=3");
    const QTemporaryDir folder;
    if (!folder.isValid()) throw Error("cannot make a temporary folder: " + folder.errorString().toStdString());

    const std::filesystem::path input = inputFor(task, folder.path().toStdString(), job);
    const Job quiet{job.stop};
    const auto read = [&] { return readDocument(input, {.range = task.source.content.levels}, quiet); };
    const auto filter = [&](Document source, const gpu::Device* device, int threads) {
        const ThreadLimit limit(threads);
        return runRecipe(task.recipe, std::move(source), {.device = device, .mayFallBack = false}, quiet).result;
    };
    const int all = cv::getNumThreads();
    const Document result = filter(read(), nullptr, all);
    const FileFormat type = defaultOutputFormat(result.format, result.pages.front().image.format().sample);
    const std::filesystem::path output = nameFor(folder.filePath("result").toStdString(), type);
    const auto write = [&](const Document& document) { writeDocument(document, output, {.overwrite = true}, quiet); };
    const auto time = [&](int phase, const std::function<void()>& work) {
        return repeat(effort, job.part(phase, kPhases), [&] { return secondsOf(work); });
    };

    WholeJob times{.hasGpu = task.device != nullptr,
                   .readAs = std::string(traitsOf(result.format).name),
                   .writtenAs = std::string(traitsOf(type).name)};
    timeFiltering(times, task, effort, job.part(0, kPhases));
    times.reading = time(1, read);
    times.writing = time(2, [&] { write(result); });
    times.baselineWhole = time(3, [&] { write(filter(read(), nullptr, times.hasGpu ? all : 1)); });
    times.challengerWhole = time(4, [&] { write(filter(read(), task.device, all)); });
    return times;
}

}  // namespace warplight
