#include "tests/support/tones.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

namespace warplight::test {
namespace {

std::vector<Plane> planesOf(const cv::Mat& pixels) {
    std::vector<cv::Mat> channels;
    cv::split(pixels, channels);
    return {channels.begin(), channels.end()};
}

Image imageOf(const std::vector<Plane>& planes, const Image& like) {
    cv::Mat pixels;
    cv::merge(planes, pixels);
    pixels.convertTo(pixels, like.pixels.depth());
    return {pixels, like.content};
}

}  // namespace

Image mapEachChannel(const Image& source, const PlaneMap& map) {
    std::vector<Plane> planes = planesOf(source.pixels);
    for (int c = 0; c < source.format().colourChannels(); ++c) planes[c] = map(planes[c]);
    return imageOf(planes, source);
}

Image mapLuma(const Image& source, const PlaneMap& map) {
    if (source.format().colourChannels() == 1) return mapEachChannel(source, map);
    const std::vector<Plane> planes = planesOf(source.pixels);
    Plane luma(source.pixels.size());
    for (int y = 0; y < luma.rows; ++y)
        for (int x = 0; x < luma.cols; ++x)
            luma(y, x) = 0.299 * planes[0](y, x) + 0.587 * planes[1](y, x) + 0.114 * planes[2](y, x);
    const Plane change(map(luma) - luma);
    const Levels levels = source.content.levels;
    return mapEachChannel(source, [&](const Plane& plane) {
        return mapValues(Plane(plane + change),
                         [&](double value) { return std::clamp(value, levels.black, levels.white); });
    });
}

Image mapLumaAsOpenCv(const Image& source, const PlaneMap& map) {
    if (source.format().colourChannels() == 1) return mapEachChannel(source, map);
    cv::Mat converted;
    cv::cvtColor(source.pixels, converted, cv::COLOR_RGB2YCrCb);
    std::vector<Plane> planes = planesOf(converted);
    planes[0] = map(planes[0]);
    cv::cvtColor(imageOf(planes, source).pixels, converted, cv::COLOR_YCrCb2RGB);
    planes = planesOf(converted);
    if (source.format().hasAlpha()) planes.push_back(planesOf(source.pixels).back());
    return imageOf(planes, source);
}

Plane mapValues(const Plane& plane, const std::function<double(double)>& map) {
    Plane result = plane.clone();
    for (double& value : result) value = std::isfinite(value) ? map(value) : value;
    return result;
}

PlaneMap onBytes(const std::function<void(const cv::Mat& source, cv::Mat& result)>& function) {
    return [function](const Plane& plane) {
        cv::Mat result;
        function(cv::Mat_<std::uint8_t>(plane), result);
        return Plane(result);
    };
}

Plane colourSamples(const Image& image) {
    std::vector<Plane> planes = planesOf(image.pixels);
    planes.resize(image.format().colourChannels());
    Plane all;
    cv::hconcat(planes, all);
    return all;
}

std::vector<double> sortedValues(const Plane& plane) {
    std::vector<double> values(plane.begin(), plane.end());
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    return values;
}

Image rescaled(const Image& source, Sample sample, const Levels& levels) {
    CV_Assert(!source.format().hasAlpha());
    const double gain = levels.span() / source.content.levels.span();
    cv::Mat exact;
    source.pixels.convertTo(exact, CV_64F, gain, levels.black - gain * source.content.levels.black);
    cv::Mat pixels = allocatePixels(source.format().with(sample));
    exact.convertTo(pixels, pixels.type());
    return makeImage(pixels, levels);
}

}  // namespace warplight::test
