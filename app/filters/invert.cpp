#include "app/filters/cpu/curves.h"
#include "app/filters/filter.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {
namespace {

Ramp reversing(const Levels& levels) { return {levels, {levels.white, levels.black}}; }

}  // namespace

Filter invert() {
    return {
        .id = "invert",
        .title = "Invert",
        .family = Family::Geometry,
        .help = "Makes a negative: black and white change places.",
        .reach = noReach,
        .nonFinite = NonFinite::Ignored,
        .onCpu = [](const CpuCall& call) { cpu::applyCurve(call.source, call.target, reversing(call.content.levels)); },
        .onGpu =
            [](const GpuCall& call) {
                gpu::applyCurve(call.source, call.target, reversing(call.content.levels), call.stream);
            },
    };
}

}  // namespace warplight::filters
