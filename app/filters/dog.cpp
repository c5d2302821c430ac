#include <opencv2/core.hpp>

#include "app/filters/border.h"
#include "app/filters/linear/blur.h"
#include "app/filters/linear/convolution.h"
#include "app/filters/linear/gaussian_taps.h"
#include "app/filters/linear/response.h"
#include "app/image/image.h"
#include "gpu/kernels/detail.h"

namespace warplight::filters {
namespace {

Blur narrowOf(const Values& values) { return {values.number("sigma"), borderOf(values)}; }
Blur wideOf(const Values& values) { return {values.number("sigma") * values.number("ratio"), borderOf(values)}; }

/// Both blurs are in float, or the gain would magnify their rounding.
void subtractOnCpu(const CpuCall& call) {
    const Format floats = formatOf(call.source).with(Sample::F32);
    cv::Mat source = allocatePixels(floats);
    cv::Mat narrow = allocatePixels(floats);
    cv::Mat wide = allocatePixels(floats);
    call.source.convertTo(source, CV_32F);
    blurOnCpu(source, narrow, narrowOf(call.values), call.job.part(0, 2));
    blurOnCpu(source, wide, wideOf(call.values), call.job.part(1, 2));
    narrow -= wide;
    narrow.convertTo(call.target, call.target.depth(), call.values.number("gain"),
                     signedZero({formatOf(call.source), call.content.levels}));
}

/// The whole filter as one matrix.
Convolution differenceOf(const Values& values, const Shape& input) {
    const int side = 2 * gaussianRadius(wideOf(values).sigma, Sample::F32) + 1;
    Matrix matrix{side, side, std::vector<double>(static_cast<std::size_t>(side) * side)};
    const auto add = [&](const Blur& blur, double gain) {
        const std::vector<double> taps = gaussianWeights(blur.sigma, gaussianRadius(blur.sigma, Sample::F32));
        const std::size_t inset = (side - taps.size()) / 2;
        for (std::size_t y = 0; y < taps.size(); ++y)
            for (std::size_t x = 0; x < taps.size(); ++x)
                matrix.weights[(inset + y) * side + inset + x] += gain * taps[y] * taps[x];
    };
    add(narrowOf(values), values.number("gain"));
    add(wideOf(values), -values.number("gain"));
    return {matrix, signedZero(input), borderOf(values)};
}

void subtractOnGpu(const GpuCall& call) {
    const auto& [source, target, values, content, stream] = call;
    // Up to here, one pass with many taps is faster than four passes with few.
    const int widestMatrix = source.format.sample == Sample::U8 ? 8 : 5;
    if (gaussianRadius(wideOf(values).sigma, Sample::F32) <= widestMatrix) return Convolving<differenceOf>::onGpu(call);

    const gpu::Image floats(source.format.with(Sample::F32), stream);
    const gpu::Image narrow(floats.format(), stream);
    const gpu::Image wide(floats.format(), stream);
    gpu::toFloat(source, floats.view(), stream);
    blurOnGpu(floats.view(), narrow.view(), narrowOf(values), stream);
    blurOnGpu(floats.view(), wide.view(), wideOf(values), stream);
    gpu::subtract(narrow.view(), wide.view(), target, static_cast<float>(values.number("gain")),
                  static_cast<float>(signedZero({source.format, content.levels})), stream);
}

}  // namespace

Filter dog() {
    return {
        .id = "dog",
        .title = "Difference of Gaussians",
        .family = Family::Convolution,
        .help = "Keeps detail of one size, as a blur less a wider blur. No difference is mid-grey, or 0 in float.",
        .parameters =
            {sigmaParameter("Radius of the narrower blur in pixels", 1, 50),
             Number{.key = "ratio", .help = "How much wider the other blur is", .initial = 1.6, .range = {1.1, 5}},
             gainParameter(8), borderParameter()},
        .reach = [](const Values& values) { return blurReach(wideOf(values).sigma); },
        .output = signedShape,
        .onCpu = subtractOnCpu,
        .onGpu = subtractOnGpu,
    };
}

}  // namespace warplight::filters
