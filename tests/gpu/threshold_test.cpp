#include <cmath>

#include <opencv2/imgproc.hpp>

#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/tones.h"

namespace warplight::test {
namespace {

Image openCvThreshold(const Image& source, double value, int flags) {
    cv::Mat grey = source.pixels;
    if (grey.channels() == 3) cv::cvtColor(grey, grey, cv::COLOR_RGB2GRAY);
    cv::Mat result;
    cv::threshold(grey, result, value, source.content.levels.white, cv::THRESH_BINARY | flags);
    return {result, source.content};
}

}  // namespace

class ThresholdTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void otsuMatchesOpenCvBitForBit() {
        for (const cv::Size size : awkwardSizes()) {
            for (const auto& [channels, sample] : {std::pair(1, Sample::U8), {3, Sample::U8}, {1, Sample::U16}}) {
                const Format format{size.width, size.height, channels, sample};
                const Image image = size.width % 4 == 1 ? scene(format) : noise(format);
                COMPARE_IMAGES(filtered("threshold", image), openCvThreshold(image, 0, cv::THRESH_OTSU), kExact,
                               "otsu");
            }
        }
    }

    // OpenCV leaves an exact tie to rounding, and decides it differently with and without IPP.
    void otsuTakesTheFirstOfEqualThresholds() {
        for (int values = 3; values < 60; values += 2) {
            cv::Mat_<std::uint8_t> ramp(3, values);
            for (int x = 0; x < values; ++x) ramp.col(x) = 7 + 4 * x;
            const Image image = makeImage(ramp);
            COMPARE_IMAGES(filtered("threshold", image), openCvThreshold(image, ramp(0, values / 2 - 1), 0), kExact,
                           "ramp");
        }
    }

    void aConstantImageIsWhiteUnlessItIsBlack() {
        for (const Sample sample : {Sample::U8, Sample::U16, Sample::F32}) {
            const Format format{9, 2, 1, sample};
            COMPARE_IMAGES(filtered("threshold", flat(format, 0)), flat(format, 0), kExact, "black");
            COMPARE_IMAGES(filtered("threshold", flat(format, 0.4 * fullScale(sample))),
                           flat(format, fullScale(sample)), kExact, "grey");
        }
    }

    void otsuPartsDeepDataAsItsBytes() {
        const Image bytes = scene({101, 67});
        const Image expected = openCvThreshold(bytes, 0, cv::THRESH_OTSU);
        for (const auto& [sample, levels] : {std::pair(Sample::U16, Levels{0, 4095}), {Sample::F32, {-1000, 3000}}})
            COMPARE_IMAGES(filtered("threshold", rescaled(bytes, sample, levels)), rescaled(expected, sample, levels),
                           kExact, "deep");
    }

    void aValueIsAShareOfTheLevels() {
        const Image bytes = noise({101, 67, 3});
        for (const int value : {0, 51, 128, 255})
            COMPARE_IMAGES(filtered("threshold:value=" + std::to_string(value) + "/255", bytes),
                           openCvThreshold(bytes, value, 0), kExact, "bytes");

        const Image twelveBits = rescaled(noise({101, 67, 1, Sample::U16}), Sample::U16, {0, 4095});
        COMPARE_IMAGES(filtered("threshold:value=0.5", twelveBits), openCvThreshold(twelveBits, 2047, 0), kExact,
                       "12 bits");

        const Image units = makeImage(cv::Mat({1, 4}, {-1000.F, 0.F, 0.01F, 3000.F}));
        const Image expected = makeImage(cv::Mat({1, 4}, {-1000.F, -1000.F, 3000.F, 3000.F}));
        COMPARE_IMAGES(filtered("threshold:value=0.25", units), expected, kExact, "float");
    }

    void colourTurnsGreyAndAlphaStays() {
        for (const Format& format : everyPixelType(37, 21)) {
            const Image image = noise(format);
            const double white = image.content.levels.white;
            const Image expected = mapEachChannel(onCpu("grayscale", image), [&](const Plane& grey) {
                return mapValues(grey, [&](double value) { return value > white / 2 ? white : 0; });
            });
            COMPARE_IMAGES(filtered("threshold:value=0.5", image), expected, kExact, "half");
        }
    }

    void nanAndInfinityStayAndAreNotCounted() {
        const Image image = makeImage(cv::Mat({1, 7}, {0.3F, NAN, 0.31F, INFINITY, 0.39F, 0.4F, -INFINITY}));
        const Image expected = makeImage(cv::Mat({1, 7}, {0.F, NAN, 0.F, INFINITY, 1.F, 1.F, -INFINITY}));
        COMPARE_IMAGES(filtered("threshold", image), expected, kExact, "otsu");
    }
};

WARPLIGHT_SUITE(ThresholdTest)

}  // namespace warplight::test

#include "threshold_test.moc"
