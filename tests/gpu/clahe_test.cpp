#include <algorithm>
#include <cmath>
#include <format>

#include <opencv2/imgproc.hpp>

#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/tones.h"

namespace warplight::test {
namespace {

PlaneMap openCvClahe(double clip, cv::Size tiles) {
    return onBytes(
        [=](const cv::Mat& source, cv::Mat& result) { cv::createCLAHE(clip, tiles)->apply(source, result); });
}

std::string stepFor(double clip, cv::Size tiles, std::string_view channels = "luma") {
    return std::format("clahe:clip={},tiles={}x{},channels={}", clip, tiles.width, tiles.height, channels);
}

/// Of one tile, whose values run from 0 to 255; the result runs from 0 to 1.
std::vector<double> naiveCurve(const Plane& tile, double clip) {
    const std::vector<double> values = sortedValues(tile);
    std::vector<double> counts(256);
    for (const double value : values) ++counts[std::lrint(value)];
    const auto samples = static_cast<double>(values.size());
    const double limit = std::max(std::floor(clip * samples / 256), 1.);
    int excess = 0;
    for (double& count : counts) {
        excess += static_cast<int>(std::max(count - limit, 0.));
        count = std::min(count, limit);
    }
    const int odd = excess % 256;
    for (int i = 0; i < odd; ++i) ++counts[i * (256 / odd)];
    double sum = 0;
    for (double& count : counts) count = (sum += count + std::floor(excess / 256.)) / samples;
    return counts;
}

/// For an image that the tiles divide evenly.
PlaneMap naiveClahe(double clip, cv::Size tiles, const Levels& levels) {
    return [=](const Plane& plane) {
        const Plane bins = mapValues(plane, [&](double value) { return (value - levels.black) * 255 / levels.span(); });
        const cv::Size2d tile(cv::Size(plane.cols / tiles.width, plane.rows / tiles.height));
        Plane result = Plane::zeros(plane.size());
        // The tiles beyond the edges repeat the outer ones. Each adds its curve, under a tent around its centre.
        for (int row = -1; row <= tiles.height; ++row) {
            for (int column = -1; column <= tiles.width; ++column) {
                const cv::Point2d corner(std::clamp(column, 0, tiles.width - 1) * tile.width,
                                         std::clamp(row, 0, tiles.height - 1) * tile.height);
                const std::vector<double> curve = naiveCurve(bins(cv::Rect(corner, tile)), clip);
                const Plane mapped = mapValues(bins, [&](double at) {
                    const int lower = std::min(static_cast<int>(at), 254);
                    return levels.at(std::lerp(curve[lower], curve[lower + 1], at - lower));
                });
                const auto tent = [](double distance) { return std::max(1 - std::abs(distance), 0.); };
                for (int y = 0; y < plane.rows; ++y)
                    for (int x = 0; x < plane.cols; ++x)
                        result(y, x) +=
                            mapped(y, x) * tent(x / tile.width - 0.5 - column) * tent(y / tile.height - 0.5 - row);
            }
        }
        return result;
    };
}

}  // namespace

class ClaheTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void bytesMatchOpenCvBitForBit() {
        for (const cv::Size size : awkwardSizes()) {
            for (const int channels : {1, 3}) {
                const Image image = scene({size.width, size.height, channels});
                COMPARE_IMAGES(filtered("clahe", image), mapLumaAsOpenCv(image, openCvClahe(2, {8, 8})), kExact,
                               "default");
            }
        }
    }

    void randomGridsAndLimitsMatchOpenCv() {
        cv::RNG random(5);
        for (int round = 0; round < 40; ++round) {
            const Format format{random.uniform(1, 300), random.uniform(1, 90), random.uniform(1, 5)};
            const Image image = round % 2 == 0 ? scene(format, round) : noise(format, round);
            const cv::Size tiles(random.uniform(1, 7), random.uniform(1, 5));
            const double clip = std::array{0., 0.01, 1., 3.7, 40., 256.}.at(random.uniform(0, 6));
            const bool luma = random.uniform(0, 2) == 0;
            const std::string step = stepFor(clip, tiles, luma ? "luma" : "each");
            const Image expected = (luma ? mapLumaAsOpenCv : mapEachChannel)(image, openCvClahe(clip, tiles));
            COMPARE_IMAGES(filtered(step, image), expected, kExact, step);
        }
    }

    void aGridIsColumnsByRows() {
        const Image image = scene({101, 67});
        for (const cv::Size tiles : {cv::Size(8, 16), cv::Size(64, 1), cv::Size(1, 64)})
            COMPARE_IMAGES(filtered(stepFor(3, tiles), image), mapEachChannel(image, openCvClahe(3, tiles)), kExact,
                           stepFor(3, tiles));
    }

    void largeTilesMatchOpenCv() {
        const Image image = scene({1203, 310});
        COMPARE_IMAGES(filtered("clahe:tiles=2x1", image), mapEachChannel(image, openCvClahe(2, {2, 1})), kExact,
                       "large");
    }

    void leavesNoStripeOnAnUnevenGrid() {
        for (const Format& format : everyPixelType(101, 67)) {
            const Image result = filtered("clahe", flat(format, 0.4 * fullScale(format.sample)));
            const std::vector<double> values = sortedValues(colourSamples(result));
            QVERIFY2(values.back() - values.front() <= 1e-6, describe(format).c_str());
        }
    }

    void deepSamplesMatchTheNaiveReference() {
        for (const Format& format : everyPixelType(90, 40)) {
            if (format.sample == Sample::U8) continue;
            const Image image = scene(format);
            const PlaneMap reference = naiveClahe(3, {3, 2}, image.content.levels);
            COMPARE_IMAGES(filtered(stepFor(3, {3, 2}, "each"), image), mapEachChannel(image, reference), Tolerance{},
                           "each");
            COMPARE_IMAGES(filtered(stepFor(3, {3, 2}), image), mapLuma(image, reference), Tolerance{}, "luma");
        }
    }

    void bytesWithTheirOwnLevelsMatchTheNaiveReference() {
        const Image image = rescaled(scene({90, 40}), Sample::U8, {0, 63});
        COMPARE_IMAGES(filtered(stepFor(3, {3, 2}), image), mapEachChannel(image, naiveClahe(3, {3, 2}, {0, 63})),
                       Tolerance{}, "6 bits");
    }

    void clipMeansTheSameAtEveryDepth() {
        const Image bytes = scene({101, 67});
        for (const double clip : {2., 12.}) {
            const Image expected = mapEachChannel(bytes, openCvClahe(clip, {2, 2}));
            for (const auto& [sample, levels] :
                 {std::pair(Sample::U16, Levels{0, 4095}), {Sample::U16, {0, 65535}}, {Sample::F32, {-1000, 3000}}}) {
                const Image deep = filtered(stepFor(clip, {2, 2}), rescaled(bytes, sample, levels));
                COMPARE_IMAGES(rescaled(deep, Sample::U8, {0, 255}), expected, Tolerance{},
                               std::format("white {}", levels.white));
            }
        }
    }

    void deepSamplesKeepTheirPrecision() {
        cv::Mat_<std::uint16_t> ramp(1, 4096);
        for (int x = 0; x < ramp.cols; ++x) ramp(x) = x;
        std::vector<double> values = sortedValues(colourSamples(filtered("clahe:tiles=1", makeImage(ramp))));
        QVERIFY(std::ranges::unique(values).size() < 40);
    }

    void nanAndInfinityStayAndAreNotCounted() {
        const Image clean = scene({90, 40, 1, Sample::F32});
        clean.pixels(cv::Rect(0, 0, 20, 15)).setTo(NAN);
        clean.pixels(cv::Rect(70, 22, 5, 5)).setTo(INFINITY);
        const Image image = makeImage(clean.pixels, Levels{0, 1});
        Image expected = mapEachChannel(image, naiveClahe(3, {3, 2}, {0, 1}));
        expected.pixels(cv::Rect(70, 22, 5, 5)).setTo(INFINITY);
        COMPARE_IMAGES(filtered(stepFor(3, {3, 2}), image), expected, Tolerance{}, "holes");

        // Some of these tiles have no finite sample at all.
        QCOMPARE(sortedValues(colourSamples(filtered("clahe:tiles=9x4", image))).size(), 90U * 40 - 20 * 15 - 5 * 5);
    }
};

WARPLIGHT_SUITE(ClaheTest)

}  // namespace warplight::test

#include "clahe_test.moc"
