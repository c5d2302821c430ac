#include "app/filters/border.h"
#include "app/filters/linear/blur.h"
#include "app/image/transparency.h"
#include "gpu/kernels/detail.h"
#include "gpu/kernels/layout.h"
#include "gpu/kernels/transparency.h"

namespace warplight::filters {
namespace {

Blur maskOf(const Values& values, const Content& content) {
    return {values.number("sigma"), borderOf(values),
            Sharpening{static_cast<float>(values.number("amount")),
                       static_cast<float>(values.number("threshold") * content.levels.span())}};
}

/// Hidden colours would draw halos, so the blur weighs by alpha as `gaussian` does. Alpha itself is left alone.
bool weighs(const Format& format, const Content& content, const Blur& mask) {
    return !content.opaque || !content.finite || (format.hasAlpha() && mask.border == Border::Zero);
}

void sharpenWeightedOnCpu(const CpuCall& call, const Blur& mask) {
    const Format format = formatOf(call.source);
    cv::Mat blurred = allocatePixels(weightedFormat(format));
    blurOnCpu(weigh(call.source), blurred, {mask.sigma, mask.border}, call.job);
    call.source.copyTo(call.target);
    const int colours = format.colourChannels();
    withSampleType(format.sample, [&]<class T>(T) {
        forEachBand(format, {call.job.stop}, [&](cv::Range rows) {
            for (int y = rows.start; y < rows.end; ++y) {
                T* pixel = call.target.ptr<T>(y);
                const float* blur = blurred.ptr<float>(y);
                for (int x = 0; x < format.width; ++x, pixel += format.channels, blur += colours + 1)
                    for (int c = 0; c < colours; ++c)
                        pixel[c] = sharpenWeighted(pixel[c], blur[c], blur[colours], *mask.sharpening);
            }
        });
    });
}

void sharpenOnCpu(const CpuCall& call) {
    const Format format = formatOf(call.source);
    const Blur mask = maskOf(call.values, call.content);
    if (weighs(format, call.content, mask)) return sharpenWeightedOnCpu(call, mask);
    if (!format.hasAlpha()) return blurOnCpu(call.source, call.target, mask, call.job);
    cv::Mat colour = allocatePixels(format.withChannels(format.colourChannels()));
    blurOnCpu(withoutAlpha(call.source), colour, mask, call.job);
    addAlpha(colour, {}, call.target);
}

void sharpenOnGpu(const GpuCall& call) {
    const auto& [source, target, values, content, stream] = call;
    const Blur mask = maskOf(values, content);
    if (weighs(source.format, content, mask)) {
        const gpu::Image weighted(weightedFormat(source.format), stream);
        const gpu::Image blurred(weighted.format(), stream);
        gpu::weigh(source, weighted.view(), stream);
        blurOnGpu(weighted.view(), blurred.view(), {mask.sigma, mask.border}, stream);
        gpu::sharpenWeighted(source.colour(), blurred.view(), target.colour(), *mask.sharpening, stream);
    } else {
        blurOnGpu(source.colour(), target.colour(), mask, stream);
    }
    if (source.format.hasAlpha()) gpu::copy(source.alpha(), target.alpha(), stream);
}

}  // namespace

Filter unsharp() {
    return {
        .id = "unsharp",
        .title = "Unsharp mask",
        .family = Family::Convolution,
        .help = "Sharpens by adding back the detail that a Gaussian blur would remove.",
        .parameters = {sigmaParameter("Size in pixels of the detail to sharpen", 1.5, 100),
                       Number{.key = "amount",
                              .help = "How much detail to add; 1 doubles it",
                              .initial = 1,
                              .range = {0, 10},
                              .slider = Range{0, 5}},
                       Number{.key = "threshold",
                              .help = "Contrast that counts as noise and is not added, as a share of black to white",
                              .initial = 0,
                              .range = {0, 1},
                              .slider = Range{0, 0.1}},
                       borderParameter()},
        .reach = [](const Values& values) { return blurReach(values.number("sigma")); },
        .alpha = Alpha::Filter,
        .nonFinite = NonFinite::Own,
        .onCpu = sharpenOnCpu,
        .onGpu = sharpenOnGpu,
    };
}

}  // namespace warplight::filters
