#include "app/error.h"
#include "app/filters/cpu/histogram_filters.h"
#include "app/filters/tone.h"
#include "app/text.h"
#include "gpu/kernels/histogram_filters.h"

namespace warplight::filters {
namespace {

Percentiles percentilesOf(const Values& values) {
    return {{values.number("low") / 100, values.number("high") / 100}, values.is("channels", "together")};
}

void checkOrder(const Values& values) {
    if (values.number("low") < values.number("high")) return;
    throw UsageError("stretch: low (" + formatNumber(values.number("low")) + ") must be below high (" +
                     formatNumber(values.number("high")) + "); both are percentiles, as in low=1,high=99");
}

}  // namespace

Filter stretch() {
    return {
        .id = "stretch",
        .title = "Stretch contrast",
        .family = Family::Histogram,
        .help =
            "Takes one percentile to black and another to white, along a straight line. If the two have the same "
            "value, nothing changes.",
        .parameters = {Number{.key = "low",
                              .help = "The percentile that becomes black",
                              .initial = 0.1,
                              .range = {0, 100},
                              .slider = Range{0, 10}},
                       Number{.key = "high",
                              .help = "The percentile that becomes white",
                              .initial = 99.9,
                              .range = {0, 100},
                              .slider = Range{90, 100}},
                       Choice{.key = "channels",
                              .help = "In a colour image, together keeps the hues; each also removes a colour cast",
                              .options = {"together", "each"}},
                       clamping()},
        .check = checkOrder,
        .nonFinite = NonFinite::Ignored,
        .onCpu =
            [](const CpuCall& call) {
                cpu::stretch(call.source, call.target, percentilesOf(call.values), call.content.levels,
                             beyondOf(call.values), call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::stretch(call.source, call.target, percentilesOf(call.values), call.content.levels,
                             beyondOf(call.values), call.stream);
            },
    };
}

}  // namespace warplight::filters
