#include "app/compare/difference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "app/error.h"

namespace warplight {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double allowedDifference(const Image& expected, const Tolerance& tolerance) {
    const Sample sample = expected.format().sample;
    if (sample != Sample::F32) return sample == Sample::U8 ? tolerance.u8 : tolerance.u16;
    double scale = 0;
    for (const Levels& range : {expected.content.levels, guessLevels({&expected.pixels, 1})})
        scale = std::max({scale, range.span(), std::abs(range.black), std::abs(range.white)});
    return tolerance.f32 * scale;
}

double distance(double first, double second) {
    if (first == second || (std::isnan(first) && std::isnan(second))) return 0;
    return std::isfinite(first - second) ? std::abs(first - second) : kInfinity;
}

struct Tally {
    Difference difference;
    double squares = 0;

    void add(const Tally& other) {
        if (other.difference.largest > difference.largest) {
            difference.largest = other.difference.largest;
            difference.where = other.difference.where;
        }
        difference.differing += other.difference.differing;
        difference.outliers += other.difference.outliers;
        squares += other.squares;
    }
};

template <class T>
Tally tallyRow(const T* expected, const T* actual, const Format& format, int y, double allowed) {
    const int channels = format.channels;
    const int colours = format.colourChannels();
    Tally row;
    if (std::equal(expected, expected + std::ptrdiff_t{format.width} * channels, actual)) return row;
    for (int x = 0; x < format.width; ++x, expected += channels, actual += channels) {
        const double alpha =
            format.hasAlpha() ? std::min(expected[colours], actual[colours]) / fullScale(format.sample) : 1;
        double largest = 0;
        for (int c = 0; c < channels; ++c) {
            double gap = distance(expected[c], actual[c]);
            if (c < colours && gap != kInfinity && std::isfinite(alpha)) gap *= std::clamp(alpha, 0., 1.);
            largest = std::max(largest, gap);
            row.squares += gap * gap;
        }
        row.add({{.largest = largest, .where = {x, y}, .differing = largest > 0, .outliers = largest > allowed}});
    }
    return row;
}

}  // namespace

Difference measureDifference(const Image& expected, const Image& actual, const Tolerance& tolerance) {
    const Format format = expected.format();
    if (format != actual.format()) throw Error("the two results differ in size or type");

    Tally whole{{.allowed = allowedDifference(expected, tolerance), .pixels = format.pixels()}};
    const double allowed = whole.difference.allowed;
    std::mutex mutex;
    forEachBand(format, {}, [&](cv::Range rows) {
        Tally band;
        withSampleType(format.sample, [&]<class T>(T) {
            for (int y = rows.start; y < rows.end; ++y)
                band.add(tallyRow(expected.pixels.ptr<T>(y), actual.pixels.ptr<T>(y), format, y, allowed));
        });
        const std::scoped_lock lock(mutex);
        whole.add(band);
    });

    Difference difference = whole.difference;
    const auto pixels = static_cast<double>(format.pixels());
    const double meanSquare = whole.squares / (pixels * format.channels);
    difference.psnr = 10 * std::log10(std::pow(expected.content.levels.span(), 2) / meanSquare);
    difference.tolerable = static_cast<double>(difference.outliers) <= std::ceil(tolerance.outliers * pixels);
    return difference;
}

}  // namespace warplight
