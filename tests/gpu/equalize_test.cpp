#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/tones.h"

namespace warplight::test {
namespace {

/// By ranks, without a histogram.
PlaneMap naiveEqualization(const Levels& levels) {
    return [levels](const Plane& plane) {
        const std::vector<double> sorted = sortedValues(plane);
        const auto upTo = [&](double value) {
            return static_cast<double>(std::ranges::upper_bound(sorted, value) - sorted.begin());
        };
        const double darkest = upTo(sorted.front());
        const double others = upTo(sorted.back()) - darkest;
        return mapValues(
            plane, [&](double value) { return others > 0 ? levels.at((upTo(value) - darkest) / others) : value; });
    };
}

}  // namespace

class EqualizeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void bytesMatchOpenCvBitForBit() {
        const PlaneMap reference =
            onBytes([](const cv::Mat& source, cv::Mat& result) { cv::equalizeHist(source, result); });
        for (const cv::Size size : awkwardSizes()) {
            for (int channels = 1; channels <= 4; ++channels) {
                const Format format{size.width, size.height, channels};
                for (const Image& image : {scene(format), noise(format)}) {
                    COMPARE_IMAGES(filtered("equalize:channels=each", image), mapEachChannel(image, reference), kExact,
                                   "each");
                    if (format.pixels() > 1)
                        COMPARE_IMAGES(filtered("equalize", image), mapLumaAsOpenCv(image, reference), kExact, "luma");
                }
            }
        }
    }

    void theMostSaturatedColoursMatchOpenCv() {
        Image image = noise({128, 64, 3});
        image.pixels = (image.pixels - cv::Scalar::all(100)) * 5;
        const PlaneMap reference =
            onBytes([](const cv::Mat& source, cv::Mat& result) { cv::equalizeHist(source, result); });
        COMPARE_IMAGES(filtered("equalize", image), mapLumaAsOpenCv(image, reference), kExact, "saturated");
    }

    void sixteenBitsMatchTheRanks() {
        const PlaneMap reference = naiveEqualization({0, 65535});
        for (const cv::Size size : {cv::Size(1, 37), cv::Size(101, 67)}) {
            for (const int channels : {1, 4}) {
                const Image image = scene({size.width, size.height, channels, Sample::U16});
                COMPARE_IMAGES(filtered("equalize:channels=each", image), mapEachChannel(image, reference), Tolerance{},
                               "each");
            }
        }
    }

    void deepColourIsEqualizedOnLuma() {
        // A tint that is the same everywhere, so that no two lumas are within a rounding of each other.
        cv::Mat tinted;
        cv::cvtColor(scene({101, 67}).pixels, tinted, cv::COLOR_GRAY2RGB);
        tinted += cv::Scalar(12, 0, -9);
        for (const auto& [sample, levels] : {std::pair(Sample::U16, Levels{0, 65535}), {Sample::F32, {-1000, 3000}}}) {
            const Image image = rescaled(makeImage(tinted), sample, levels);
            COMPARE_IMAGES(filtered("equalize", image), mapLuma(image, naiveEqualization(levels)), Tolerance{}, "luma");
        }
    }

    void resultsSpanTheImagesOwnLevels() {
        const Image bytes = scene({101, 67});
        for (const auto& [sample, levels] :
             {std::pair(Sample::U8, Levels{0, 100}), {Sample::U16, {0, 4095}}, {Sample::F32, {-1000, 3000}}}) {
            const Image image = rescaled(bytes, sample, levels);
            COMPARE_IMAGES(filtered("equalize", image), mapEachChannel(image, naiveEqualization(levels)), Tolerance{},
                           "levels");
        }
    }

    void floatDataIsFoundWhereverItLies() {
        Image image = rescaled(scene({101, 67}), Sample::F32, {1e-7, 3e-7});
        image.content.levels = {0, 1};
        COMPARE_IMAGES(filtered("equalize", image), mapEachChannel(image, naiveEqualization({0, 1})), Tolerance{},
                       "tiny");

        image.pixels.at<float>(3, 3) = 1e9F;
        image.pixels.at<float>(4, 4) = -9999;
        COMPARE_IMAGES(filtered("equalize", image), mapEachChannel(image, naiveEqualization({0, 1})), Tolerance{},
                       "wild");
    }

    void aConstantImageIsUnchanged() {
        for (const Format& format : everyPixelType(19, 3)) {
            Image image = flat(format, 0);
            image.pixels += cv::Scalar(0.9, format.channels > 2 ? 0.13 : 0, 0.41) * fullScale(format.sample);
            image = makeImage(image.pixels);
            for (const char* step : {"equalize", "equalize:channels=each"})
                COMPARE_IMAGES(filtered(step, image), image, kExact, step);
        }
    }

    void aConstantChannelIsUnchanged() {
        const Image image = makeImage(cv::Mat({1, 2}, {cv::Vec3b(10, 77, 3), cv::Vec3b(20, 77, 2)}));
        const Image expected = makeImage(cv::Mat({1, 2}, {cv::Vec3b(0, 77, 255), cv::Vec3b(255, 77, 0)}));
        COMPARE_IMAGES(filtered("equalize:channels=each", image), expected, kExact, "green");
    }

    void nanAndInfinityStayAndAreNotCounted() {
        const Image image = makeImage(cv::Mat({1, 6}, {0.3F, NAN, 0.4F, INFINITY, 0.35F, -INFINITY}));
        const Image expected = makeImage(cv::Mat({1, 6}, {0.F, NAN, 1.F, INFINITY, 0.5F, -INFINITY}));
        COMPARE_IMAGES(filtered("equalize", image), expected, Tolerance{}, "some");
        const Image none = makeImage(cv::Mat({1, 2}, {NAN, INFINITY}));
        COMPARE_IMAGES(filtered("equalize", none), none, kExact, "all");
    }
};

WARPLIGHT_SUITE(EqualizeTest)

}  // namespace warplight::test

#include "equalize_test.moc"
