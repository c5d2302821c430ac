#include "app/filters/linear/blur.h"

#include <opencv2/imgproc.hpp>

#include "app/filters/border.h"
#include "app/filters/linear/gaussian_taps.h"
#include "app/filters/linear/pyramid.h"
#include "gpu/kernels/layout.h"
#include "gpu/kernels/separable.h"

namespace warplight {
namespace {

/// `blurred` holds bytes for an 8-bit source, or floats for any.
void sharpen(const cv::Mat& source, const cv::Mat& blurred, const cv::Mat& target, Sharpening sharpening) {
    const auto sharpenRows = [&]<class T, class Blurred>(T, Blurred) {
        for (int y = 0, count = source.cols * source.channels(); y < source.rows; ++y)
            std::transform(source.ptr<T>(y), source.ptr<T>(y) + count, blurred.ptr<Blurred>(y), target.row(y).ptr<T>(),
                           [sharpening](T sample, Blurred blur) { return toSample<T>(sharpening(sample, blur)); });
    };
    if (blurred.depth() == CV_8U) return sharpenRows(std::uint8_t{}, std::uint8_t{});
    withSampleType(formatOf(source).sample, [&](auto sample) { sharpenRows(sample, float{}); });
}

void blurDirectly(const cv::Mat& source, cv::Mat& target, const Blur& blur) {
    cv::Mat unrounded;
    cv::Mat& blurred = blur.sharpening ? unrounded : target;
    if (source.depth() == CV_8U) {
        cv::GaussianBlur(source, blurred, {}, blur.sigma, blur.sigma, openCvBorder(blur.border));
    } else {
        // cv::GaussianBlur would round the taps for 16-bit samples, which costs more than a level.
        const std::vector<float> taps = gaussianTaps(blur.sigma, gaussianRadius(blur.sigma, Sample::F32));
        cv::sepFilter2D(source, blurred, blur.sharpening ? CV_32F : -1, taps, taps, {-1, -1}, 0,
                        openCvBorder(blur.border));
    }
    if (blur.sharpening) sharpen(source, blurred, target, *blur.sharpening);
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
        if (blur.sharpening) return sharpen(source.row(y), row, target.row(y), *blur.sharpening);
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
    if (blur.sigma <= kWidestDirectSigma) return blurDirectly(source, target, blur);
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
        const std::vector<float> taps = gaussianTaps(blur.sigma, gaussianRadius(blur.sigma, source.format.sample));
        gpu::convolveSeparable(source, target, {taps, taps, 0, blur.border, blur.sharpening}, stream);
    }
}

}  // namespace warplight
