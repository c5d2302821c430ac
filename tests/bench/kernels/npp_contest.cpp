#include "tests/bench/kernels/npp_contest.h"

#include <format>

#include <opencv2/imgproc.hpp>

#include "gpu/kernels/layout.h"
#include "tests/bench/kernels/npp_routes.h"
#include "tests/support/large_images.h"

namespace warplight::bench {
namespace {

/// An image with NPP's margin around it, as planes or interleaved.
struct Canvas {
    Format format;  ///< Without the margin.
    bool interleaved = false;
    gpu::Image memory;

    int channelsInAPlane() const { return interleaved ? format.channels : 1; }

    Surface surface(int plane) const {
        const gpu::View view = memory.view().planes(plane, 1).rows(kNppMargin, format.height);
        return {{view.data + kNppMargin * channelsInAPlane() * bytesOf(format.sample)},
                static_cast<int>(view.pitch),
                {format.width, format.height}};
    }

    cv::Mat read(const cv::Rect& area, const gpu::Stream& stream) const {
        const cv::Mat rows = test::readRows(memory.view(), cv::Range(area.y, area.br().y) + kNppMargin, stream);
        return rows.reshape(format.channels).colRange(cv::Range(area.x, area.br().x) + kNppMargin);
    }
};

Canvas blankCanvas(const Format& format, bool interleaved, const gpu::Stream& stream) {
    const Format whole = format.withSize(format.width + 2 * kNppMargin, format.height + 2 * kNppMargin);
    return {format, interleaved, gpu::Image(interleaved ? gpu::interleaved(whole) : whole, stream)};
}

struct Layout {
    Layout(const DeviceImage& withMargin, const Format& from, const Format& to, bool interleaved,
           const gpu::Stream& stream)
        : source{from, interleaved, withMargin.pixels},
          target(blankCanvas(to, interleaved, stream)),
          between(blankCanvas(to, interleaved, stream)),
          context(nppContext(stream)) {
        if (!interleaved) return;
        source = blankCanvas(from, true, stream);
        gpu::interleave(withMargin.pixels.view(), source.memory.view(), stream);
    }

    bool run(const Route& route) const {
        for (int plane = 0; plane < target.memory.format().channels; ++plane)
            if (route.run({source.surface(plane), target.surface(plane), between.surface(plane), source.format.sample,
                           source.channelsInAPlane(), context}) != NPP_SUCCESS)
                return false;
        return true;
    }

    Canvas source;
    Canvas target;
    Canvas between;
    NppStreamContext context;
};

/// The mean distance from OpenCV's result, in 255ths, in a patch that the border does not reach.
double meanError(const NppJob& job, const cv::Mat& source, const Canvas& result, const gpu::Stream& stream) {
    constexpr int kPatch = 96;
    const int radius = job.radius.value_or(0);
    cv::Mat expected;
    job.expected(job.radius ? source({0, 0, kPatch + 2 * radius, kPatch + 2 * radius}).clone() : source, expected);
    const cv::Rect patch(radius, radius, kPatch, kPatch);
    const cv::Mat read = result.read(patch, stream);
    cv::Mat actual(read.size(), expected.type(), read.data, read.step);  // Sums arrive as if they were floats.
    expected = expected(patch);
    if (job.coarse)
        for (cv::Mat* pixels : {&actual, &expected})
            cv::resize(*pixels, *pixels, patch.size() / 8, 0, 0, cv::INTER_AREA);
    return cv::norm(actual, expected, cv::NORM_L1) / (actual.size().area() * actual.channels()) * 255 /
           fullScale(formatOf(source).sample);
}

}  // namespace

void addNpp(Row& row, const Step& step, Inputs& inputs, DeviceClock& clock, const Effort& effort) {
    const gpu::Stream& stream = clock.stream();
    const Image& source = inputs.onHost(row.benchmark);
    const NppJob job = nppJob(step, row.benchmark.work, source, stream);
    if (job.routes.empty()) return;

    const DeviceImage& withMargin = inputs.onDevice(row.benchmark, stream, kNppMargin);
    std::vector<Layout> layouts = {{withMargin, source.format(), job.result, false, stream}};
    if (source.format().channels > 1) layouts.emplace_back(withMargin, source.format(), job.result, true, stream);

    struct {
        const Layout* layout = nullptr;
        const Route* route = nullptr;
        double seconds = 0;
    } best;
    for (const Layout& layout : layouts) {
        for (const Route& route : job.routes) {
            bool supported = true;
            const Effort trial{.least = 1, .most = effort.most / 3, .seconds = effort.seconds / 10};
            const double seconds = clock.measure(trial, [&] { supported = layout.run(route); }).median;
            if (supported && (best.route == nullptr || seconds < best.seconds)) best = {&layout, &route, seconds};
        }
    }
    if (best.route == nullptr) return;

    gpu::fill(best.layout->target.memory.view(), 0, stream);
    row.peer = {.timing = clock.measure(effort, [&] { best.layout->run(*best.route); }), .route = best.route->name};
    if (layouts.size() > 1) row.peer->route += best.layout->source.interleaved ? "; interleaved" : "; planes";
    if (const double error = meanError(job, source.pixels, best.layout->target, stream);
        error > std::max(job.allowedError, best.route->ownWeights ? 8. : 0))
        row.wrong.push_back(std::format("NPP is {:.3g} levels from OpenCV", error));
}

}  // namespace warplight::bench
