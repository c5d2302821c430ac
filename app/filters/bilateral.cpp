#include "app/filters/cpu/bilateral.h"

#include <algorithm>

#include "app/filters/filter.h"
#include "gpu/kernels/bilateral.h"

namespace warplight::filters {
namespace {

Bilateral bilateralOf(const Values& values, const Format& format, const Content& content) {
    const double sigma = values.number("sigma");
    const int radius = values.is("radius", "auto") ? std::max(cvRound(1.5 * sigma), 1) : values.integer("radius");
    // Differences are summed over the colours; this gives a grey picture the same result as its RGB version.
    const double sigmaTone = values.number("contrast") * content.levels.span() * format.colourChannels();
    Bilateral filter(radius, sigma, sigmaTone);
    filter.weighsByOpacity = !content.opaque || !content.finite;
    return filter;
}

}  // namespace

Filter bilateral() {
    return {
        .id = "bilateral",
        .title = "Bilateral",
        .family = Family::Rank,
        .help = "Smooths noise and skin, and keeps edges: each pixel becomes the mean of neighbours that resemble it.",
        .parameters = {Number{.key = "sigma", .help = "Blur radius in pixels", .initial = 2.5, .range = {0.3, 10}},
                       Number{.key = "contrast",
                              .help = "Differences well above this share of black to white are kept as edges",
                              .initial = 0.04,
                              .range = {0.0001, 1},
                              .slider = Range{0.005, 0.3}},
                       Number{.key = "radius",
                              .help = "Of the round window, in pixels; auto is 1.5 times sigma",
                              .range = {1, kLargestBilateralRadius},
                              .whole = true,
                              .word = "auto"}},
        // Neighbours count by their alpha, which itself stays. Dividing afterwards would not do: weights depend on
        // tone.
        .alpha = Alpha::Filter,
        .nonFinite = NonFinite::Own,
        .onCpu =
            [](const CpuCall& call) {
                warplight::bilateral(call.source, call.target,
                                     bilateralOf(call.values, formatOf(call.source), call.content), call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::bilateral(call.source, call.target, bilateralOf(call.values, call.source.format, call.content),
                               call.stream);
            },
    };
}

}  // namespace warplight::filters
