#include "tests/bench/kernels/gpu_contest.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/engine/transfer.h"
#include "gpu/kernels/integral.h"
#include "gpu/kernels/layout.h"
#include "gpu/runtime/error.h"
#include "tests/bench/kernels/npp_contest.h"
#include "tests/support/images.h"
#include "tests/support/large_images.h"

namespace warplight::bench {
namespace {

void note(Row& row, const std::string& mismatch) {
    if (!mismatch.empty()) row.wrong.push_back(mismatch);
}

}  // namespace

GpuContest::GpuContest(bool thorough)
    : thorough_(thorough),
      effort_(thorough ? Effort{.least = 5, .most = 21, .seconds = 0.2}
                       : Effort{.least = 1, .most = 5, .seconds = 0.004}) {}

Row GpuContest::run(const Case& benchmark) {
    Row row{.benchmark = benchmark};
    const std::size_t written = benchmark.work == Work::Step            ? addStep(row)
                                : benchmark.work == Work::IntegralTable ? addIntegralTable(row)
                                                                        : addToPlanes(row);
    addCopy(row, (benchmark.format.bytes() + written) / 2);
    try {
        if (!benchmark.step.empty()) addNpp(row, parseStep(benchmark.step), inputs_, clock_, effort_);
    } catch (const gpu::Error& error) {
        note(row, std::string("in NPP, ") + error.what());
    }
    return row;
}

std::size_t GpuContest::addStep(Row& row) {
    const gpu::Stream& stream = clock_.stream();
    const Step step = parseStep(row.benchmark.step);
    const Image& source = inputs_.onHost(row.benchmark);
    const DeviceImage& uploaded = inputs_.onDevice(row.benchmark, stream);
    DeviceImage result;
    row.ours = clock_.measure(effort_, [&] {
        result = {};
        result = runOnGpu(step, uploaded, stream);
    });

    note(row, thorough_ ? test::mismatch(download(result, stream), runOnCpu(step, source), step.filter->tolerance)
                        : test::quickMismatch(step, source, result, stream));
    return result.format().bytes();
}

std::size_t GpuContest::addIntegralTable(Row& row) {
    const gpu::Stream& stream = clock_.stream();
    const Format& format = row.benchmark.format;
    const gpu::View source = inputs_.onDevice(row.benchmark, stream).pixels.view();
    gpu::IntegralTable table;
    row.ours = clock_.measure(effort_, [&] {
        table = {};
        table = gpu::integralTable(source, Summand::Sample, stream);
    });

    std::vector<std::uint64_t> entries(table.entriesPerRow() * format.height);
    gpu::copyBytes(table.entry(0, 0, 0), entries.data(), std::span(entries).size_bytes(), stream);
    stream.wait();
    cv::Mat expected;
    cv::integral(inputs_.onHost(row.benchmark).pixels, expected, CV_64F);
    for (int y = 0; y < format.height && row.wrong.empty(); ++y) {
        const double* sums = expected.ptr<double>(y + 1, 1);
        if (!std::equal(sums, sums + format.width, &entries[y * table.entriesPerRow()]))
            note(row, "row " + std::to_string(y) + " of the table is wrong");
    }
    return format.pixels() * sizeof(std::uint64_t);
}

std::size_t GpuContest::addToPlanes(Row& row) {
    const gpu::Stream& stream = clock_.stream();
    const Image& source = inputs_.onHost(row.benchmark);
    const DeviceImage mixed = upload({source.pixels.reshape(1), source.content}, stream);
    const gpu::Image planes(source.format(), stream);
    gpu::fill(planes.view(), 0, stream);
    row.ours = clock_.measure(effort_, [&] { gpu::splitIntoPlanes(mixed.pixels.view(), planes.view(), stream); });
    note(row, test::mismatch(download({planes, source.content}, stream), source, kExact));
    return source.format().bytes();
}

/// The faster of the driver's copy and our own.
void GpuContest::addCopy(Row& row, std::size_t bytes) {
    const auto [entry, isNew] = copies_.try_emplace(bytes);
    if (isNew) {
        constexpr int kWidth = 4096;
        const gpu::Stream& stream = clock_.stream();
        const Format format{kWidth, static_cast<int>(bytes / kWidth)};
        const gpu::Image source(format, stream);
        const gpu::Image target(format, stream);
        const auto timed = [&](int value, const std::function<void()>& queueCopy) {
            gpu::fill(source.view(), value, stream);
            const Timing timing = clock_.measure(effort_, queueCopy);
            if (cv::countNonZero(test::readRows(target.view(), {format.height - 1, format.height}, stream) != value) !=
                0)
                note(row, "the copy is incomplete");
            return timing;
        };
        entry->second = std::ranges::min(
            timed(0x5A, [&] { gpu::copy(source.view(), target.view(), stream); }),
            timed(0xC3, [&] { gpu::copyBytes(source.view().data, target.view().data, source.bytes(), stream); }), {},
            &Timing::median);
    }
    row.copy = entry->second;
}

}  // namespace warplight::bench
