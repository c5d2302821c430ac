#include <opencv2/imgproc.hpp>

#include "app/filters/border.h"
#include "app/filters/linear/convolution.h"
#include "app/filters/linear/response.h"
#include "gpu/kernels/stencil.h"

namespace warplight::filters {
namespace {

bool givesMagnitude(const Values& values) { return values.is("direction", "magnitude"); }

Gradient gradientOf(const Values& values, const Shape& input) {
    const auto [side, centre] = values.is("operator", "scharr") ? std::pair(3, 10) : std::pair(1, 2);
    const double black = input.format.sample == Sample::F32 ? 0 : input.levels.black;
    return {side, centre, static_cast<float>(values.number("gain") / (2 * side + centre)),
            static_cast<float>(givesMagnitude(values) ? black : signedZero(input)), borderOf(values)};
}

Convolution derivativeOf(const Values& values, const Shape& input) {
    const Gradient gradient = gradientOf(values, input);
    const double side = gradient.side;
    const double centre = gradient.centre;
    const Matrix across{3, 3, {-side, 0, side, -centre, 0, centre, -side, 0, side}};
    const Matrix down{3, 3, {-side, -centre, -side, 0, 0, 0, side, centre, side}};
    return {scaled(values.is("direction", "x") ? across : down, gradient.scale), gradient.bias, gradient.border};
}

void differentiateOnCpu(const CpuCall& call) {
    if (!givesMagnitude(call.values)) return Convolving<derivativeOf>::onCpu(call);
    const Gradient gradient = gradientOf(call.values, {formatOf(call.source), call.content.levels});
    const cv::Vec3f smoothing = cv::Vec3f(gradient.side, gradient.centre, gradient.side) * gradient.scale;
    const cv::Vec3f difference(-1, 0, 1);
    cv::Mat dx = allocatePixels(formatOf(call.source).with(Sample::F32));
    cv::Mat dy = allocatePixels(formatOf(dx));
    cv::sepFilter2D(call.source, dx, CV_32F, difference, smoothing, {-1, -1}, 0, openCvBorder(gradient.border));
    cv::sepFilter2D(call.source, dy, CV_32F, smoothing, difference, {-1, -1}, 0, openCvBorder(gradient.border));
    cv::magnitude(dx, dy, dx);
    dx.convertTo(call.target, call.target.depth(), 1, gradient.bias);
}

void differentiateOnGpu(const GpuCall& call) {
    if (!givesMagnitude(call.values)) return Convolving<derivativeOf>::onGpu(call);
    gpu::gradientMagnitude(call.source, call.target, gradientOf(call.values, {call.source.format, call.content.levels}),
                           call.stream);
}

}  // namespace

Filter sobel() {
    return {
        .id = "sobel",
        .title = "Sobel edges",
        .family = Family::Convolution,
        .help =
            "Finds edges; at gain 1 a step gives its own height. For x and y, no change is mid-grey, or 0 in float.",
        .parameters = {Choice{.key = "direction",
                              .help = "The strength of any edge, or the signed change across or down",
                              .options = {"magnitude", "x", "y"}},
                       Choice{.key = "operator",
                              .help = "Scharr's weights treat all directions more alike",
                              .options = {"sobel", "scharr"}},
                       gainParameter(2), borderParameter()},
        .reach = [](const Values&) { return 1; },
        .output =
            [](const Shape& input, const Values& values) {
                if (!givesMagnitude(values)) return signedShape(input, values);
                return input.format.sample == Sample::F32 ? Shape{input.format, {0, input.levels.span()}} : input;
            },
        .onCpu = differentiateOnCpu,
        .onGpu = differentiateOnGpu,
    };
}

}  // namespace warplight::filters
