#include "tests/support/images.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

#include <opencv2/core.hpp>

#include "app/compare/difference.h"

namespace warplight::test {
namespace {

Image fromUnitRange(const cv::Mat& unit, const Format& format) {
    cv::Mat pixels = allocatePixels(format);
    unit.convertTo(pixels, pixels.type(), fullScale(format.sample));
    return makeImage(pixels, Levels{0, fullScale(format.sample)});
}

}  // namespace

Image noise(const Format& format, int seed) {
    cv::Mat unit = allocatePixels(format.with(Sample::F32));
    cv::RNG(seed).fill(unit, cv::RNG::UNIFORM, 0, 1);
    return fromUnitRange(unit, format);
}

Image scene(const Format& format, int seed) {
    cv::Mat unit = allocatePixels(format.with(Sample::F32));
    cv::RNG random(seed);
    for (int y = 0; y < format.height; ++y) {
        for (int x = 0; x < format.width; ++x) {
            auto* pixel = unit.ptr<float>(y, x);
            const double shade = 0.25 + 0.3 * x / format.width + ((x / 23 + y / 17) % 3 == 0 ? 0.2 : 0);
            for (int c = 0; c < format.colourChannels(); ++c)
                pixel[c] =
                    static_cast<float>(shade + 0.15 * std::sin(y * 0.05 + c + seed) + random.uniform(-0.03, 0.03));
            if (format.hasAlpha())
                pixel[format.channels - 1] = static_cast<float>(std::clamp(0.7 + std::cos((x + y) * 0.1), 0., 1.));
        }
    }
    return fromUnitRange(unit, format);
}

Image flat(const Format& format, double value) {
    cv::Scalar colour = cv::Scalar::all(value);
    if (format.hasAlpha()) colour[format.channels - 1] = fullScale(format.sample);
    return makeImage(allocatePixels(format).setTo(colour));
}

std::vector<Format> everyPixelType(int width, int height) {
    std::vector<Format> formats;
    for (const Sample sample : {Sample::U8, Sample::U16, Sample::F32})
        for (int channels = 1; channels <= 4; ++channels) formats.push_back({width, height, channels, sample});
    return formats;
}

std::vector<cv::Size> awkwardSizes() {
    return {{1, 1}, {37, 1}, {1, 37}, {3, 2}, {101, 67}, {257, 33}, {17, 257}, {513, 65}};
}

std::string describe(const Format& format) {
    constexpr std::array kChannels = {"grey", "greya", "rgb", "rgba"};
    constexpr std::array kSamples = {"8", "16", "32f"};
    return std::format("{}x{} {}{}", format.width, format.height, kChannels.at(format.channels - 1),
                       kSamples.at(std::to_underlying(format.sample)));
}

std::string mismatch(const Image& actual, const Image& expected, const Tolerance& tolerance) {
    if (actual.format() != expected.format())
        return std::format("got {}, expected {}", describe(actual.format()), describe(expected.format()));
    const Difference difference = measureDifference(expected, actual, tolerance);
    if (difference.tolerable) return {};
    return std::format("{}: {} pixels are off by more than {}; the most is {}, at ({}, {})", describe(actual.format()),
                       difference.outliers, difference.allowed, difference.largest, difference.where.x,
                       difference.where.y);
}

}  // namespace warplight::test
