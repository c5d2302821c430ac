#include "app/filters/cpu/curves.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "app/image/tone_rows.h"
#include "app/image/wide_vectors.h"

namespace warplight::cpu {
namespace {

template <class In, class Out, class Curve>
WARPLIGHT_WIDE_VECTORS void mapSamples(const cv::Mat& source, cv::Mat& target, const Curve curve) {
    const int samples = source.cols * source.channels();
    for (int y = 0; y < source.rows; ++y)
        std::transform(source.ptr<In>(y), source.ptr<In>(y) + samples, target.ptr<Out>(y), curve);
}

void lookUpBytes(const cv::Mat& source, cv::Mat& target, const GammaCurve& curve) {
    cv::Mat_<std::uint8_t> table(1, 256);
    for (int value = 0; value < table.cols; ++value) table(value) = toSample<std::uint8_t>(curve(value));
    cv::LUT(source, table, target);
}

/// GammaCurve in stages, because cv::pow vectorizes and std::pow does not.
template <class T>
void bendRows(const cv::Mat& source, cv::Mat& target, const GammaCurve& curve) {
    cv::Mat_<float> powers(1, source.cols * source.channels());
    for (int y = 0; y < source.rows; ++y) {
        const T* const row = source.ptr<T>(y);
        std::transform(row, row + powers.cols, powers[0], [curve](T sample) { return std::abs(curve.toUnit(sample)); });
        cv::pow(powers, curve.exponent, powers);
        std::transform(row, row + powers.cols, powers[0], target.ptr<T>(y), [curve](T sample, float power) {
            return toSample<T>(curve.fromUnit(std::copysign(power, curve.toUnit(sample))));
        });
    }
}

}  // namespace

void applyCurve(const cv::Mat& source, cv::Mat& target, const Ramp& ramp) {
    withSampleType(formatOf(source).sample, [&]<class In>(In) {
        withSampleType(formatOf(target).sample, [&]<class Out>(Out) {
            mapSamples<In, Out>(source, target, [ramp](In sample) { return toSample<Out>(ramp(sample)); });
        });
    });
}

void applyCurve(const cv::Mat& source, cv::Mat& target, const GammaCurve& curve) {
    if (source.depth() == CV_8U) return lookUpBytes(source, target, curve);
    if (source.depth() == CV_16U) return bendRows<std::uint16_t>(source, target, curve);
    bendRows<float>(source, target, curve);
}

void threshold(const cv::Mat& source, cv::Mat& target, float value, const Levels& levels) {
    if (levels.black == 0) {
        cv::threshold(source, target, value, levels.white, cv::THRESH_BINARY);
        return;
    }
    withSampleType(formatOf(source).sample,
                   [&]<class T>(T) { mapSamples<T, T>(source, target, Cut<T>(value, levels)); });
}

void toGrey(const cv::Mat& source, cv::Mat& target) {
    if (source.depth() == CV_8U) return cv::cvtColor(source, target, cv::COLOR_RGB2GRAY);
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        ToneRows<T> rows(source, Tones::Luma);
        for (int y = 0; y < source.rows; ++y)
            rows.read(y, [&](int, const auto* luma) {
                std::transform(luma, luma + source.cols, target.ptr<T>(y),
                               [](float grey) { return toSample<T>(grey); });
            });
    });
}

}  // namespace warplight::cpu
