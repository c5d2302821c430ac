#include "app/filters/cpu/curves.h"
#include "app/filters/tone.h"
#include "gpu/kernels/layout.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {

Filter grayscale() {
    return {
        .id = "grayscale",
        .title = "Greyscale",
        .family = Family::Geometry,
        .help = "Keeps only the brightness: 0.299 of red, 0.587 of green and 0.114 of blue.",
        .reach = noReach,
        .output = greyShape,
        .nonFinite = NonFinite::Ignored,
        .onCpu =
            [](const CpuCall& call) {
                if (call.source.channels() == 1) return call.source.copyTo(call.target);
                cpu::toGrey(call.source, call.target);
            },
        .onGpu =
            [](const GpuCall& call) {
                if (call.source.format.channels == 1) return gpu::copy(call.source, call.target, call.stream);
                gpu::toGrey(call.source, call.target, call.stream);
            },
    };
}

}  // namespace warplight::filters
