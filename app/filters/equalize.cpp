#include "app/filters/cpu/histogram_filters.h"
#include "app/filters/tone.h"
#include "gpu/kernels/histogram_filters.h"

namespace warplight::filters {

Filter equalize() {
    return {
        .id = "equalize",
        .title = "Equalize",
        .family = Family::Histogram,
        .help =
            "Spreads the tones so that each brightness from black to white is equally common. Integers get a bin "
            "for each value, and float data 65,536 bins around its own range.",
        .parameters = {lumaOrEachChannel()},
        .nonFinite = NonFinite::Ignored,
        .tolerance = {.u8 = 0},
        .onCpu =
            [](const CpuCall& call) {
                cpu::equalize(call.source, call.target, tonesOf(call.values), call.content.levels, call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::equalize(call.source, call.target, tonesOf(call.values), call.content.levels, call.stream);
            },
    };
}

}  // namespace warplight::filters
