#include "app/filters/cpu/window_filters.h"
#include "app/filters/filter.h"
#include "app/filters/square_window.h"
#include "gpu/kernels/window_filters.h"

namespace warplight::filters {
namespace {

Guiding settingsOf(const Values& values, const Levels& levels) {
    return {windowOf(values), static_cast<float>(values.number("strength") * levels.span())};
}

}  // namespace

Filter guided() {
    return {
        .id = "guided",
        .title = "Guided filter",
        .family = Family::Integral,
        .help = "Smooths noise and fine texture, and keeps edges. Each channel is its own guide.",
        .parameters = {windowRadius("Pixels on each side of the centre", 4, 50),
                       Number{.key = "strength",
                              .help = "The contrast below which detail is smoothed, as a share of black to white",
                              .initial = 0.05,
                              .range = {0.001, 1},
                              .slider = Range{0.001, 0.3}}},
        .onCpu =
            [](const CpuCall& call) {
                cpu::guidedFilter(call.source, call.target, settingsOf(call.values, call.content.levels), call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::guidedFilter(call.source, call.target, settingsOf(call.values, call.content.levels), call.stream);
            },
    };
}

}  // namespace warplight::filters
