#include <opencv2/core.hpp>

#include "app/filters/cpu/curves.h"
#include "app/filters/filter.h"
#include "gpu/kernels/tone.h"

namespace warplight::filters {
namespace {

Levels wholeRange(Sample sample) { return {0, fullScale(sample)}; }

Ramp alphaRamp(Sample from, Sample to) { return {wholeRange(from), wholeRange(to)}; }

Shape convertedShape(const Shape& input, const Values& values) {
    const Sample sample = values.is("to", "8") ? Sample::U8 : values.is("to", "16") ? Sample::U16 : Sample::F32;
    return {input.format.with(sample), wholeRange(sample)};
}

void convertOnCpu(const CpuCall& call) {
    const Format from = formatOf(call.source);
    const Format to = formatOf(call.target);
    cpu::applyCurve(call.source, call.target, Ramp(call.content.levels, wholeRange(to.sample)));
    if (!from.hasAlpha() || call.content.levels == wholeRange(from.sample)) return;

    cv::Mat alpha;
    cv::Mat converted = allocatePixels(to.withChannels(1));
    cv::extractChannel(call.source, alpha, from.channels - 1);
    cpu::applyCurve(alpha, converted, alphaRamp(from.sample, to.sample));
    cv::insertChannel(converted, call.target, from.channels - 1);
}

void convertOnGpu(const GpuCall& call) {
    const Sample to = call.target.format.sample;
    gpu::applyCurve(call.source.colour(), call.target.colour(), Ramp(call.content.levels, wholeRange(to)), call.stream);
    if (call.source.format.hasAlpha())
        gpu::applyCurve(call.source.alpha(), call.target.alpha(), alphaRamp(call.source.format.sample, to),
                        call.stream);
}

}  // namespace

Filter depth() {
    return {
        .id = "depth",
        .title = "Bit depth",
        .family = Family::Geometry,
        .help =
            "Converts to another sample type. The black and white levels become the ends of its range: 0 to 255, "
            "0 to 65535, or 0 to 1.",
        .parameters = {Choice{.key = "to", .help = "Bits for each sample", .options = {"8", "16", "float"}}},
        .reach = noReach,
        .output = convertedShape,
        .alpha = Alpha::Filter,
        .onCpu = convertOnCpu,
        .onGpu = convertOnGpu,
    };
}

}  // namespace warplight::filters
