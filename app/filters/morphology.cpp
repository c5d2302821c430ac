#include "app/filters/cpu/morphology.h"

#include <opencv2/core.hpp>

#include "app/filters/filter.h"
#include "gpu/kernels/layout.h"

namespace warplight::filters {
namespace {

bool isTopHat(const Values& values) { return values.is("op", "top-hat"); }

bool takesTwoPasses(const Values& values) { return !values.is("op", "erode") && !values.is("op", "dilate"); }

Extreme firstPass(const Values& values) {
    return values.is("op", "dilate") || values.is("op", "close") ? Extreme::Greatest : Extreme::Least;
}

Extreme secondPass(const Values& values) { return values.is("op", "close") ? Extreme::Least : Extreme::Greatest; }

void morphologyOnCpu(const CpuCall& call) {
    const int radius = call.values.integer("radius");
    windowExtreme(call.source, call.target, firstPass(call.values), radius);
    if (takesTwoPasses(call.values)) windowExtreme(call.target, call.target, secondPass(call.values), radius);
    if (!isTopHat(call.values)) return;

    cv::subtract(call.source, call.target, call.target);
    const int alpha = call.source.channels() - 1;
    if (formatOf(call.source).hasAlpha()) cv::mixChannels(call.source, call.target, {alpha, alpha});
}

void morphologyOnGpu(const GpuCall& call) {
    const int radius = call.values.integer("radius");
    if (!takesTwoPasses(call.values))
        return gpu::windowExtreme(call.source, call.target, firstPass(call.values), radius, call.stream);
    const gpu::Image halfway(call.source.format, call.stream);
    gpu::windowExtreme(call.source, halfway.view(), firstPass(call.values), radius, call.stream);
    gpu::windowExtreme(halfway.view(), call.target, secondPass(call.values), radius, call.stream);
    if (!isTopHat(call.values)) return;

    gpu::subtractFrom(call.source.colour(), call.target.colour(), call.stream);
    if (call.source.format.hasAlpha()) gpu::copy(call.source.alpha(), call.target.alpha(), call.stream);
}

}  // namespace

Filter morphology() {
    return {
        .id = "morphology",
        .title = "Morphology",
        .family = Family::Rank,
        .help = "Shrinks, grows, removes or picks out bright shapes by their size.",
        .parameters = {Choice{.key = "op",
                              .help = "Open removes small bright details, and close dark ones; erode shrinks bright "
                                      "areas, and dilate grows them; top-hat keeps only what open removes",
                              .options = {"open", "close", "erode", "dilate", "top-hat"}},
                       Number{.key = "radius",
                              .help = "Pixels from the centre of the square window to its edge; 1 is 3x3",
                              .initial = 1,
                              .range = {1, kLargestMorphologyRadius},
                              .slider = Range{1, 50},
                              .whole = true}},
        .reach = [](const Values& values) { return values.integer("radius") * (takesTwoPasses(values) ? 2 : 1); },
        // A top-hat is a difference, so its black is zero. It keeps alpha, which it would otherwise clear.
        .output =
            [](const Shape& input, const Values& values) {
                return isTopHat(values) ? Shape{input.format, {0, input.levels.span()}} : input;
            },
        .alpha = Alpha::Filter,
        .tolerance = kExact,
        .onCpu = morphologyOnCpu,
        .onGpu = morphologyOnGpu,
    };
}

}  // namespace warplight::filters
