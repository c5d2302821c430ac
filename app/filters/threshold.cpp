#include "app/filters/cpu/curves.h"
#include "app/filters/cpu/histogram_filters.h"
#include "app/filters/tone.h"
#include "gpu/kernels/histogram_filters.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {
namespace {

float givenThreshold(const Values& values, const Levels& levels) {
    return static_cast<float>(levels.at(values.number("value")));
}

// Colour turns grey in the target, which is then cut in place.

void cutOnCpu(const CpuCall& call) {
    const Levels& levels = call.content.levels;
    const auto inBands = [&](const cv::Mat& source, int stage, const auto& work) {
        forEachBand(formatOf(source), call.job.part(stage, 3), [&](cv::Range rows) {
            cv::Mat band = call.target.rowRange(rows);
            work(source.rowRange(rows), band);
        });
    };
    if (call.source.channels() > 1) inBands(call.source, 0, cpu::toGrey);
    const cv::Mat& grey = call.source.channels() > 1 ? call.target : call.source;
    const float value = call.values.is("value", "otsu") ? cpu::otsuThreshold(grey, levels, call.job.part(1, 3))
                                                        : givenThreshold(call.values, levels);
    inBands(grey, 2, [&](const cv::Mat& from, cv::Mat& to) { cpu::threshold(from, to, value, levels); });
}

void cutOnGpu(const GpuCall& call) {
    const Levels& levels = call.content.levels;
    gpu::ConstView grey = call.source;
    if (grey.format.channels > 1) {
        gpu::toGrey(call.source, call.target, call.stream);
        grey = call.target;
    }
    if (call.values.is("value", "otsu")) return gpu::thresholdByOtsu(grey, call.target, levels, call.stream);
    gpu::threshold(grey, call.target, givenThreshold(call.values, levels), levels, call.stream);
}

}  // namespace

Filter threshold() {
    return {
        .id = "threshold",
        .title = "Threshold",
        .family = Family::Histogram,
        .help = "Binarizes: turns what is brighter than one tone white, and the rest black. Colour becomes grey first.",
        .parameters = {Number{.key = "value",
                              .help =
                                  "From 0 (black) to 1 (white), or like 128/255; otsu finds the tone that parts the "
                                  "histogram best",
                              .range = {0, 1},
                              .word = "otsu"}},
        .output = greyShape,
        .nonFinite = NonFinite::Ignored,
        .tolerance = kExact,
        .onCpu = cutOnCpu,
        .onGpu = cutOnGpu,
    };
}

}  // namespace warplight::filters
