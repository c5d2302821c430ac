#include <opencv2/core.hpp>

#include "app/filters/cpu/curves.h"
#include "app/filters/filter.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {
namespace {

Ramp reversing(const Levels& levels) { return {levels, {levels.white, levels.black}}; }

void invertOnCpu(const CpuCall& call) {
    const Sample sample = formatOf(call.source).sample;
    const bool spansAllBits = sample != Sample::F32 && call.content.levels == Levels{0, fullScale(sample)};
    if (spansAllBits) return cv::bitwise_not(call.source, call.target);
    cpu::applyCurve(call.source, call.target, reversing(call.content.levels));
}

}  // namespace

Filter invert() {
    return {
        .id = "invert",
        .title = "Invert",
        .family = Family::Geometry,
        .help = "Makes a negative: black and white change places.",
        .reach = noReach,
        .nonFinite = NonFinite::Ignored,
        .onCpu = invertOnCpu,
        .onGpu =
            [](const GpuCall& call) {
                gpu::applyCurve(call.source, call.target, reversing(call.content.levels), call.stream);
            },
    };
}

}  // namespace warplight::filters
