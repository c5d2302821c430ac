#include <algorithm>
#include <cmath>
#include <format>

#include <opencv2/imgproc.hpp>

#include "app/error.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/tones.h"

namespace warplight::test {
namespace {

Image mapEachValue(const Image& image, const std::function<double(double)>& map) {
    return mapEachChannel(image, [&](const Plane& plane) { return mapValues(plane, map); });
}

/// Every pixel type, and data that fills only a part of its type's range.
std::vector<Image> assortment() {
    std::vector<Image> images;
    for (const Format& format : everyPixelType(67, 9)) images.push_back(noise(format));
    images.push_back(rescaled(noise({67, 9, 3, Sample::U16}), Sample::U16, {0, 4095}));
    images.push_back(rescaled(noise({67, 9, 1, Sample::U16}), Sample::F32, {-1000, 3000}));
    return images;
}

}  // namespace

class PointwiseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void levelsFollowTheirFormula() {
        for (const Image& image : assortment()) {
            const Levels levels = image.content.levels;
            for (const auto& [black, white, gamma] :
                 {std::array{0., 1., 1.}, {0.25, 0.75, 1.}, {0.125, 0.875, 2.2}, {0., 1., 0.1}, {0., 0.5, 10.}}) {
                const Levels chosen{levels.at(black), levels.at(white)};
                const double exponent = 1 / gamma;
                const Image expected = mapEachValue(image, [&](double value) {
                    return levels.at(std::pow(std::clamp((value - chosen.black) / chosen.span(), 0., 1.), exponent));
                });
                const std::string step = std::format("levels:black={},white={},gamma={}", black, white, gamma);
                COMPARE_IMAGES(filtered(step, image), expected, Tolerance{}, step);
            }
        }
    }

    void unclampedLevelsKeepTheSignAndSaturateAtTheType() {
        const Image units = makeImage(cv::Mat({1, 4}, {0.F, 0.25F, 0.3125F, 1.F}));
        COMPARE_IMAGES(filtered("levels:black=0.25,white=0.5,gamma=2,clamp=false", units),
                       makeImage(cv::Mat({1, 4}, {-1.F, 0.F, 0.5F, std::sqrt(3.F)})), Tolerance{}, "float");
        const Image words = makeImage(cv::Mat_<std::uint16_t>({1, 3}, {0, 2000, 4095}));
        COMPARE_IMAGES(filtered("levels:black=1000/4095,white=1100/4095,clamp=false", words),
                       makeImage(cv::Mat_<std::uint16_t>({1, 3}, {0, 40950, 65535})), kExact, "12 bits");
    }

    void levelsRefuseBlackAboveWhite() {
        QVERIFY_THROWS_EXCEPTION(UsageError, filtered("levels:black=0.6,white=0.6", noise({2, 2})));
    }

    void invertSwapsBlackAndWhite() {
        for (const Image& image : assortment()) {
            const Levels levels = image.content.levels;
            const Image expected =
                mapEachValue(image, [&](double value) { return levels.black + levels.white - value; });
            COMPARE_IMAGES(filtered("invert", image), expected, (Tolerance{.u8 = 0, .u16 = 0}), "invert");
        }
    }

    void grayscaleWeighsTheChannels() {
        for (const Image& image : assortment()) {
            const Format format = image.format();
            Image expected = image;
            if (format.channels >= 3) {
                const Plane weights({2, 4}, {0.299, 0.587, 0.114, 0, 0, 0, 0, 1});
                cv::Mat exact;
                image.pixels.convertTo(exact, CV_64F);
                cv::transform(exact, exact, weights(cv::Rect(0, 0, format.channels, format.channels - 2)));
                expected.pixels = cv::Mat();
                exact.convertTo(expected.pixels, image.pixels.depth());
            }
            COMPARE_IMAGES(filtered("grayscale", image), expected, Tolerance{}, "grayscale");
        }
    }

    void grayscaleOfBytesIsOpenCvs() {
        const Image image = noise({257, 33, 3});
        cv::Mat expected;
        cv::cvtColor(image.pixels, expected, cv::COLOR_RGB2GRAY);
        COMPARE_IMAGES(filtered("grayscale", image), makeImage(expected), kExact, "bytes");
    }

    void depthTakesTheLevelsToTheWholeRange() {
        for (const Image& image : assortment()) {
            for (const auto& [word, sample] :
                 {std::pair("8", Sample::U8), {"16", Sample::U16}, {"float", Sample::F32}}) {
                const Levels levels = image.content.levels;
                const double gain = fullScale(sample) / levels.span();
                cv::Mat expected = allocatePixels(image.format().with(sample));
                image.pixels.convertTo(expected, expected.type(), gain, -levels.black * gain);
                const Image result = filtered(std::string("depth:to=") + word, image);
                COMPARE_IMAGES(result, makeImage(expected), Tolerance{}, word);
                QVERIFY(result.content.levels == (Levels{0, fullScale(sample)}));
            }
        }
    }

    void depthScalesAlphaByItsTypeAlone() {
        const Image twelveBits = makeImage(cv::Mat({1, 2}, {cv::Vec2w(4095, 65535), cv::Vec2w(819, 13107)}));
        COMPARE_IMAGES(filtered("depth:to=8", twelveBits),
                       makeImage(cv::Mat({1, 2}, {cv::Vec2b(255, 255), cv::Vec2b(51, 51)})), kExact, "alpha");
        for (const Format& format : everyPixelType(3, 2))
            QVERIFY(makeImage(filtered("depth:to=float", flat(format, 1)).pixels).content.opaque);
    }

    void depthComesBackUnchangedAndNeverWraps() {
        const Image words = noise({257, 33, 1, Sample::U16});
        COMPARE_IMAGES(filtered("depth:to=16", filtered("depth:to=float", words)), words, kExact, "round trip");
        const Image wild = makeImage(cv::Mat({1, 5}, {-1e30F, -0.1F, 1.1F, 1e30F, NAN}), Levels{0, 1});
        COMPARE_IMAGES(filtered("depth:to=8", wild), makeImage(cv::Mat_<std::uint8_t>({1, 5}, {0, 0, 255, 255, 0})),
                       kExact, "wild");
    }

    void nanAndInfinityStayWhereTheyAre() {
        const Image image = makeImage(cv::Mat({1, 4}, {0.5F, NAN, INFINITY, -INFINITY}));
        for (const char* step : {"levels", "levels:gamma=2", "invert", "grayscale", "depth:to=float"}) {
            Image result = filtered(step, image);
            QVERIFY(std::isfinite(std::exchange(result.pixels.at<float>(0), 0.5F)));
            COMPARE_IMAGES(result, image, kExact, step);
        }
    }
};

WARPLIGHT_SUITE(PointwiseTest)

}  // namespace warplight::test

#include "pointwise_test.moc"
