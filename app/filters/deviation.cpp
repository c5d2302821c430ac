#include "app/filters/cpu/window_filters.h"
#include "app/filters/filter.h"
#include "app/filters/square_window.h"
#include "gpu/kernels/window_filters.h"

namespace warplight::filters {
namespace {

AmplifiedWindow settingsOf(const Values& values) {
    return {windowOf(values), static_cast<float>(values.number("gain"))};
}

}  // namespace

Filter deviation() {
    return {
        .id = "deviation",
        .title = "Local deviation",
        .family = Family::Integral,
        .help = "Shows texture and edges as the standard deviation of the square around each pixel.",
        .parameters = {windowRadius("Pixels on each side of the centre", 5, 50),
                       Number{.key = "gain",
                              .help = "Brightens the result; at 1 it is the deviation itself, in sample values",
                              .initial = 1,
                              .range = {1, 10}}},
        .output = [](const Shape& input, const Values&) { return Shape{input.format, {0, input.levels.span()}}; },
        .onCpu =
            [](const CpuCall& call) {
                cpu::localDeviation(call.source, call.target, settingsOf(call.values), call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::localDeviation(call.source, call.target, settingsOf(call.values), call.stream);
            },
    };
}

}  // namespace warplight::filters
