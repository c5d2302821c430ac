#include <opencv2/core.hpp>

#include "app/filters/filter.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {

Filter invert() {
    return {
        .id = "invert",
        .title = "Invert",
        .family = Family::Geometry,
        .help = "Makes a negative: black and white change places.",
        .reach = noReach,
        .nonFinite = NonFinite::Ignored,
        .onCpu =
            [](const CpuCall& call) {
                const Levels& levels = call.content.levels;
                cv::subtract(cv::Scalar::all(levels.black + levels.white), call.source, call.target);
            },
        .onGpu =
            [](const GpuCall& call) {
                const Levels& levels = call.content.levels;
                gpu::applyCurve(call.source, call.target, Ramp(levels, {levels.white, levels.black}), call.stream);
            },
    };
}

}  // namespace warplight::filters
