#include "gpu/kernels/morphology.h"

#include <array>
#include <format>

#include <opencv2/imgproc.hpp>

#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

struct Operation {
    const char* name;
    cv::MorphTypes code;

    std::string step(int radius) const { return std::format("morphology:op={},radius={}", name, radius); }

    Image byOpenCv(const Image& source, int radius) const {
        Image result{.content = source.content};
        cv::morphologyEx(source.pixels, result.pixels, code, cv::Mat::ones(2 * radius + 1, 2 * radius + 1, CV_8U));
        return result;
    }
};

constexpr Operation kErode{"erode", cv::MORPH_ERODE};
constexpr Operation kDilate{"dilate", cv::MORPH_DILATE};
constexpr Operation kOpen{"open", cv::MORPH_OPEN};
constexpr Operation kClose{"close", cv::MORPH_CLOSE};
constexpr Operation kTopHat{"top-hat", cv::MORPH_TOPHAT};

constexpr std::array kSamples = {Sample::U8, Sample::U16, Sample::F32};

}  // namespace

class MorphologyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void matchesOpenCvForEveryPixelType() {
        for (const Format& format : everyPixelType(45, 19)) {
            const Image source = noise(format);
            for (const Operation& op : {kErode, kDilate, kOpen, kClose, kTopHat}) {
                Image expected = op.byOpenCv(source, 2);
                if (const int alpha = format.channels - 1; op.code == cv::MORPH_TOPHAT && format.hasAlpha())
                    cv::mixChannels(source.pixels, expected.pixels, {alpha, alpha});
                COMPARE_IMAGES(filtered(op.step(2), source), expected, kExact, op.step(2));
            }
        }
    }

    void matchesOpenCvAtEveryRadiusAcrossTiles() {
        for (const Sample sample : kSamples) {
            const Image source = scene({1003 / bytesOf(sample), 45, 1, sample});
            for (int radius = 1; radius <= 34; ++radius) {
                const Operation& op = radius / 2 % 2 == 0 ? kErode : kDilate;
                COMPARE_IMAGES(filtered(op.step(radius), source), op.byOpenCv(source, radius), kExact, op.step(radius));
            }
        }
    }

    void handlesAwkwardSizes() {
        for (const cv::Size size : awkwardSizes()) {
            for (const Sample sample : kSamples) {
                const Image source = noise({size.width, size.height, 1, sample});
                for (const int radius : {1, 7})
                    COMPARE_IMAGES(filtered(kClose.step(radius), source), kClose.byOpenCv(source, radius), kExact,
                                   kClose.step(radius));
            }
        }
    }

    void growsAPointIntoASquareAtTheLargestRadius() {
        constexpr int kRadius = kLargestMorphologyRadius;
        for (const Sample sample : kSamples) {
            for (const cv::Size size : {cv::Size(1300, 3), cv::Size(3, 520)}) {
                const Format format{size.width, size.height, 1, sample};
                const cv::Point point = size.width > size.height ? cv::Point(970, 1) : cv::Point(1, 260);
                Image source = flat(format, -5);
                source.pixels(cv::Rect(point, cv::Size(1, 1))).setTo(200);
                Image expected = flat(format, -5);
                const cv::Rect square(point.x - kRadius, point.y - kRadius, 2 * kRadius + 1, 2 * kRadius + 1);
                expected.pixels(square & cv::Rect({}, size)).setTo(200);
                COMPARE_IMAGES(filtered(kDilate.step(kRadius), source), expected, kExact, "point");
            }
        }
    }

    void openingTwiceChangesNothingMore() {
        const Image once = filtered(kOpen.step(3), noise({90, 70, 3, Sample::U16}));
        COMPARE_IMAGES(filtered(kOpen.step(3), once), once, kExact, "open");
    }

    void topHatShowsItsBackgroundAsBlack() {
        cv::Mat pixels(20, 20, CV_32F, cv::Scalar(-400));
        pixels.at<float>(7, 9) = 600;
        const Image result = filtered(kTopHat.step(2), makeImage(pixels, Levels{-1000, 3000}));
        QCOMPARE(result.content.levels, (Levels{0, 4000}));
        QCOMPARE(result.pixels.at<float>(7, 9), 1000.F);
        QCOMPARE(cv::countNonZero(result.pixels), 1);
    }

    void nonFiniteSamplesStayAndDoNotSpread() {
        const Image source = flat({20, 20, 1, Sample::F32}, 0.5);
        cv::Mat pixels = source.pixels;
        pixels.at<float>(4, 4) = NAN;
        pixels.at<float>(12, 15) = INFINITY;
        COMPARE_IMAGES(filtered(kDilate.step(3), makeImage(pixels)), source, kExact, "dilate");
    }
};

WARPLIGHT_SUITE(MorphologyTest)

}  // namespace warplight::test

#include "morphology_test.moc"
