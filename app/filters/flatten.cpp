#include "app/filters/cpu/window_filters.h"
#include "app/filters/filter.h"
#include "app/filters/square_window.h"
#include "gpu/kernels/window_filters.h"

namespace warplight::filters {
namespace {

Flattening settingsOf(const Values& values, const Format& format, const Levels& levels) {
    Flattening settings{.window = windowOf(values),
                        .divides = values.is("mode", "divide"),
                        .black = static_cast<float>(levels.black),
                        .pixels = format.pixels()};
    if (!values.is("level", "auto")) settings.level = static_cast<float>(levels.at(values.number("level")));
    return settings;
}

}  // namespace

Filter flatten() {
    return {
        .id = "flatten",
        .title = "Flatten background",
        .family = Family::Integral,
        .help = "Evens out shadows and uneven light. The background is the mean of the square around each pixel.",
        .parameters = {windowRadius("Pixels on each side of the centre; more than the details to keep", 50, 500),
                       Choice{.key = "mode",
                              .help = "Divide for uneven light; subtract for a glow or haze",
                              .options = {"divide", "subtract"}},
                       Number{.key = "level",
                              .help = "What the background becomes, from black at 0 to white at 1; auto keeps the "
                                      "image's mean colour",
                              .range = {0, 1},
                              .word = "auto"}},
        .onCpu =
            [](const CpuCall& call) {
                const Flattening settings = settingsOf(call.values, formatOf(call.source), call.content.levels);
                cpu::flatten(call.source, call.target, settings, call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::flatten(call.source, call.target, settingsOf(call.values, call.source.format, call.content.levels),
                             call.stream);
            },
    };
}

}  // namespace warplight::filters
