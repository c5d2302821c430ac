#include "app/filters/linear/blur.h"

#include <opencv2/imgproc.hpp>

#include "app/filters/cpu/gaussian.h"
#include "app/filters/linear/gaussian_taps.h"
#include "app/filters/linear/pyramid.h"
#include "gpu/kernels/layout.h"
#include "gpu/kernels/separable.h"

namespace warplight {
namespace {

void sharpenRow(const cv::Mat& source, const float* blurred, cv::Mat target, Sharpening sharpening) {
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        std::transform(source.ptr<T>(), source.ptr<T>() + source.cols * source.channels(), blurred, target.ptr<T>(),
                       [sharpening](T sample, float blur) { return toSample<T>(sharpening(sample, blur)); });
    });
}

std::vector<float> directTaps(double sigma, Sample sample) {
    if (sample != Sample::U8) return gaussianTaps(sigma, gaussianRadius(sigma, sample));
    std::vector<float> taps;
    for (const std::uint8_t tap : gaussianByteTaps(sigma)) taps.push_back(tap / 256.F);
    return taps.empty() ? std::vector{1.F} : taps;
}

// Each level's margin holds all that the next can reach, so only the first meets the border.

void blurOnPyramid(const cv::Mat& source, cv::Mat& target, const Blur& blur, std::span<const PyramidLevel> levels,
                   const std::vector<float>& taps, const Job& job) {
    if (levels.empty()) {
        forEachBand(
            formatOf(source), job,
            [&](cv::Range rows) { cv::sepFilter2D(source.rowRange(rows), target.rowRange(rows), -1, taps, taps); },
            static_cast<int>(taps.size() / 2));
        return;
    }
    const cv::Mat coarse = shrink(source, levels.front(), blur.border, job.part(0, 3));
    cv::Mat blurred(coarse.size(), coarse.type());
    blurOnPyramid(coarse, blurred, {}, levels.subspan(1), taps, job.part(1, 3));
    enlarge(blurred, formatOf(target), levels.front(), job.part(2, 3), [&](int y, const cv::Mat& row) {
        if (blur.sharpening) return sharpenRow(source.row(y), row.ptr<float>(), target.row(y), *blur.sharpening);
        row.convertTo(target.row(y), target.depth());
    });
}

void blurOnPyramid(gpu::ConstView source, gpu::View target, const Blur& blur, std::span<const PyramidLevel> levels,
                   const std::vector<float>& taps, const gpu::Stream& stream) {
    if (levels.empty()) return gpu::convolveSeparable(source, target, {taps, taps}, stream);
    const gpu::Image coarse(levels.front().coarse(source.format), stream);
    const gpu::Image blurred(coarse.format(), stream);
    gpu::shrink(source, coarse.view(), levels.front(), blur.border, stream);
    blurOnPyramid(coarse.view(), blurred.view(), {}, levels.subspan(1), taps, stream);
    gpu::enlarge(blurred.view(), target, levels.front(), source, blur.sharpening, stream);
}

}  // namespace

Number sigmaParameter(std::string_view help, double initial, double sliderMost) {
    return {.key = "sigma", .help = help, .initial = initial, .range = {0.1, 250}, .slider = Range{0.1, sliderMost}};
}

int blurReach(double sigma) { return sigma > kWidestDirectSigma ? kWholeImage : gaussianRadius(sigma, Sample::F32); }

void blurOnCpu(const cv::Mat& source, cv::Mat& target, const Blur& blur, const Job& job) {
    if (blur.sigma <= kWidestDirectSigma)
        return cpu::blur(source, target, directTaps(blur.sigma, formatOf(source).sample), blur.border, blur.sharpening);
    const Pyramid pyramid = gaussianPyramid(blur.sigma);
    blurOnPyramid(source, target, blur, pyramid.levels, pyramid.taps, job);
}

void blurOnGpu(gpu::ConstView source, gpu::View target, const Blur& blur, const gpu::Stream& stream) {
    if (blur.sigma > kWidestDirectSigma) {
        const Pyramid pyramid = gaussianPyramid(blur.sigma);
        blurOnPyramid(source, target, blur, pyramid.levels, pyramid.taps, stream);
    } else if (source.format.sample == Sample::U8) {
        const std::vector<std::uint8_t> taps = gaussianByteTaps(blur.sigma);
        if (taps.empty()) return gpu::copy(source, target, stream);
        gpu::blurBytes(source, target, {taps, blur.border, blur.sharpening}, stream);
    } else {
        const std::vector<float> taps = directTaps(blur.sigma, source.format.sample);
        gpu::convolveSeparable(source, target, {taps, taps, 0, blur.border, blur.sharpening}, stream);
    }
}

}  // namespace warplight
