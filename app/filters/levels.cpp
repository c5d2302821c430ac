#include "app/error.h"
#include "app/filters/cpu/curves.h"
#include "app/filters/tone.h"
#include "app/text.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {
namespace {

/// Calls `apply` with the simplest curve that does the job.
template <class Apply>
void withCurve(const Values& values, const Levels& levels, const Apply& apply) {
    const Levels chosen{levels.at(values.number("black")), levels.at(values.number("white"))};
    if (values.number("gamma") == 1) return apply(Ramp(chosen, levels, beyondOf(values)));
    apply(GammaCurve(chosen, levels, values.number("gamma"), beyondOf(values)));
}

void checkOrder(const Values& values) {
    if (values.number("black") < values.number("white")) return;
    throw UsageError("levels: black (" + formatNumber(values.number("black")) + ") must be below white (" +
                     formatNumber(values.number("white")) + "); for a negative, add the filter invert");
}

}  // namespace

Filter levels() {
    return {
        .id = "levels",
        .title = "Levels",
        .family = Family::Histogram,
        .help = "Sets which tones become black and white, and brightens or darkens those between.",
        .parameters = {Number{.key = "black",
                              .help = "The tone that becomes black, from 0 (black) to 1 (white); 20/255 works too",
                              .initial = 0,
                              .range = {0, 1}},
                       Number{.key = "white", .help = "The tone that becomes white", .initial = 1, .range = {0, 1}},
                       Number{.key = "gamma",
                              .help = "Above 1 brightens the middle tones, and below 1 darkens them",
                              .initial = 1,
                              .range = {0.1, 10},
                              .slider = Range{0.2, 5}},
                       clamping()},
        .reach = noReach,
        .check = checkOrder,
        .nonFinite = NonFinite::Ignored,
        .onCpu =
            [](const CpuCall& call) {
                withCurve(call.values, call.content.levels,
                          [&](const auto& curve) { cpu::applyCurve(call.source, call.target, curve); });
            },
        .onGpu =
            [](const GpuCall& call) {
                withCurve(call.values, call.content.levels,
                          [&](const auto& curve) { gpu::applyCurve(call.source, call.target, curve, call.stream); });
            },
    };
}

}  // namespace warplight::filters
