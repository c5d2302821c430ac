#include "gpu/kernels/resize.h"

#include <algorithm>
#include <format>
#include <limits>

#include "app/error.h"
#include "app/filters/cpu/resize.h"
#include "app/filters/filter.h"

namespace warplight::filters {
namespace {

constexpr double kLongestSide = 1'000'000;
constexpr double kMostPixels = 1 << 30;

/// By how much each axis grows, before the sides are rounded.
Scale wantedScale(const Format& source, const Values& values) {
    const auto given = [&](std::string_view key) { return !values.is(key, "auto"); };
    if (!given("width") && !given("height")) {
        const double scale = given("scale") ? values.number("scale") : 0.5;
        const double allowed = values.is("mode", "shrink") ? std::min(scale, 1.) : scale;
        return {allowed, allowed};
    }
    constexpr double kUnbounded = std::numeric_limits<double>::infinity();
    const double x = given("width") ? values.number("width") / source.width : kUnbounded;
    const double y = given("height") ? values.number("height") / source.height : kUnbounded;
    if (values.is("mode", "exact") && given("width") && given("height")) return {x, y};
    const double fitting = std::min({x, y, values.is("mode", "shrink") ? 1 : kUnbounded});
    return {fitting, fitting};
}

Format resized(const Format& source, const Values& values) {
    const Scale scale = wantedScale(source, values);
    const double width = std::max(std::round(source.width * scale.x), 1.);
    const double height = std::max(std::round(source.height * scale.y), 1.);
    if (width * height > std::max(kMostPixels, static_cast<double>(source.pixels())))
        throw Error(std::format("resize: the {}x{} image would become {:.0f}x{:.0f}; ask for at most {:.0f} megapixels",
                                source.width, source.height, width, height, std::floor(kMostPixels / 1e6)));
    return source.withSize(static_cast<int>(width), static_cast<int>(height));
}

Resampling methodOf(const Values& values) {
    if (values.is("method", "lanczos")) return Resampling::Lanczos;
    return values.is("method", "area") ? Resampling::Area : Resampling::Nearest;
}

Number side(std::string_view key, std::string_view help) {
    return {
        .key = key, .help = help, .range = {1, kLongestSide}, .slider = Range{16, 6000}, .whole = true, .word = "auto"};
}

}  // namespace

Filter resize() {
    return {
        .id = "resize",
        .title = "Resize",
        .family = Family::Geometry,
        .help = "Changes the number of pixels, by a scale or to a width and height. Fine patterns do not alias.",
        .parameters = {Number{.key = "scale",
                              .help = "Factor for both sides; auto follows width and height, or else is 0.5",
                              .range = {0.001, 32},
                              .slider = Range{0.05, 2},
                              .word = "auto"},
                       side("width", "Pixels across; auto keeps the proportions"),
                       side("height", "Pixels down; auto keeps the proportions"),
                       Choice{.key = "mode",
                              .help = "Fit keeps the proportions within width and height; shrink also never enlarges; "
                                      "exact stretches to both",
                              .options = {"fit", "shrink", "exact"}},
                       Choice{.key = "method",
                              .help = "Lanczos is the sharpest; area averages, and never overshoots; nearest makes no "
                                      "new values, for masks and labels",
                              .options = {"lanczos", "area", "nearest"}}},
        .output = [](const Shape& input,
                     const Values& values) { return Shape{resized(input.format, values), input.levels}; },
        .scale =
            [](const Format& source, const Values& values) {
                const Format result = resized(source, values);
                return Scale{static_cast<double>(result.width) / source.width,
                             static_cast<double>(result.height) / source.height};
            },
        .check =
            [](const Values& values) {
                if (!values.is("scale", "auto") && !(values.is("width", "auto") && values.is("height", "auto")))
                    throw UsageError("resize: give a scale, or a width and height, and leave the other at auto");
            },
        .alpha = Alpha::Weight,
        .onCpu =
            [](const CpuCall& call) { warplight::resize(call.source, call.target, methodOf(call.values), call.job); },
        .onGpu = [](const GpuCall& call) { gpu::resize(call.source, call.target, methodOf(call.values), call.stream); },
    };
}

}  // namespace warplight::filters
