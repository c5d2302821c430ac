#include "app/filters/cpu/window_filters.h"
#include "app/filters/filter.h"
#include "app/filters/square_window.h"
#include "gpu/kernels/window_filters.h"

namespace warplight::filters {

Filter deviation() {
    return {
        .id = "deviation",
        .title = "Local deviation",
        .family = Family::Integral,
        .help = "Shows texture and edges as the standard deviation of the square around each pixel.",
        .parameters = {windowRadius("Pixels on each side of the centre", 3, 50)},
        .output = [](const Shape& input, const Values&) { return Shape{input.format, {0, input.levels.span()}}; },
        .onCpu =
            [](const CpuCall& call) {
                cpu::localDeviation(call.source, call.target, windowOf(call.values),
                                                   call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::localDeviation(call.source, call.target, windowOf(call.values), call.stream);
            },
    };
}

}  // namespace warplight::filters
