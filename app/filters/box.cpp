#include "app/filters/cpu/window_filters.h"
#include "app/filters/filter.h"
#include "app/filters/square_window.h"
#include "gpu/kernels/window_filters.h"

namespace warplight::filters {

Filter box() {
    return {
        .id = "box",
        .title = "Box blur",
        .family = Family::Convolution,
        .help = "Replaces each pixel by the mean of the square around it, in the same time at any radius.",
        .parameters = {windowRadius("Pixels on each side of the centre", 3, 100), borderParameter()},
        .alpha = Alpha::Weight,
        .onCpu = [](const CpuCall& call) { cpu::boxMean(call.source, call.target, windowOf(call.values), call.job); },
        .onGpu =
            [](const GpuCall& call) { gpu::boxMean(call.source, call.target, windowOf(call.values), call.stream); },
    };
}

}  // namespace warplight::filters
