#include <format>
#include <limits>

#include <opencv2/imgproc.hpp>

#include "app/filters/linear/gaussian_taps.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/linear_reference.h"

namespace warplight::test {
namespace {

/// Noise, with a black and a white quarter: steps show what a blur's tails lack.
Image harsh(const Format& format) {
    cv::Mat pixels = noise(format).pixels;
    pixels({0, 0, format.width / 2, format.height / 2}) = cv::Scalar::all(0);
    pixels({format.width / 2, 0, format.width / 2, format.height / 2}) = cv::Scalar::all(fullScale(format.sample));
    return makeImage(pixels);
}

Image sharpened(const Image& source, const cv::Mat& blurred, double amount, double threshold) {
    cv::Mat samples;
    cv::Mat detail;
    source.pixels.convertTo(samples, CV_64F);
    cv::subtract(samples, blurred, detail, cv::noArray(), CV_64F);
    const double noiseLevel = threshold * source.content.levels.span();
    for (double& value : cv::Mat_<double>(detail.reshape(1)))
        value = std::copysign(std::max(std::abs(value) - noiseLevel, 0.), value);
    return roundedLike(source, samples + amount * detail);
}

}  // namespace

class BlurTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void byteTapsAreOpenCvs() {
        QCOMPARE(gaussianByteTaps(1), (std::vector<std::uint8_t>{1, 14, 62, 102, 62, 14, 1}));
        QVERIFY(gaussianByteTaps(0.1).empty());
    }

    void bytesMatchOpenCvBitForBit() {
        std::vector<cv::Size> sizes = awkwardSizes();
        sizes.emplace_back(400, 290);  // Has a tile that touches no border.
        cv::RNG random(1);
        for (const cv::Size size : sizes) {
            const Image source = harsh({size.width, size.height, size.area() < 5000 ? 3 : 1});
            for (const double sigma : {0.1, 0.3, random.uniform(0.4, 2.8), 3., random.uniform(3., 9.), 10.}) {
                const std::string_view border = kBorders.at(random.uniform(0, 3));
                Image expected{.content = source.content};
                cv::GaussianBlur(source.pixels, expected.pixels, {}, sigma, sigma, borderFlag(border));
                const std::string step = std::format("gaussian:sigma={},border={}", sigma, border);
                COMPARE_IMAGES(filtered(step, source), expected, kExact, step + " on " + describe(source.format()));
            }
        }
    }

    void deepSamplesMatchTheDefinition() {
        for (const Sample sample : {Sample::U16, Sample::F32}) {
            for (int turn = 0; const double sigma : {0.1, 1., 2., 3., 4.4, 7., 10.}) {
                const Image source = harsh({261, 37, 1, sample});
                const std::string_view border = kBorders.at(turn++ % 3);
                const std::string step = std::format("gaussian:sigma={},border={}", sigma, border);
                COMPARE_IMAGES(filtered(step, source),
                               roundedLike(source, gaussianBlurred(source.pixels, sigma, border)), Tolerance{},
                               step + " on " + describe(source.format()));
            }
        }
    }

    void wideBlursMatchTheDefinition() {
        for (int turn = 0; const double sigma : {10.01, 20., 34., 35.}) {
            for (const Format& format : opaquePixelTypes({243, 70})) {
                const Image source = harsh(format);
                const std::string_view border = kBorders.at(turn++ % 3);
                const std::string step = std::format("gaussian:sigma={},border={}", sigma, border);
                COMPARE_IMAGES(filtered(step, source),
                               roundedLike(source, gaussianBlurred(source.pixels, sigma, border)), Tolerance{},
                               step + " on " + describe(format));
            }
        }
    }

    void theWidestBlurWorksOnATinyImage() {
        const Image source = harsh({20, 20, 1, Sample::U16});
        COMPARE_IMAGES(filtered("gaussian:sigma=250", source), roundedLike(source, gaussianBlurred(source.pixels, 250)),
                       Tolerance{}, "sigma 250");
    }

    void theNarrowestBlurChangesNothing() {
        const Image source = noise({50, 20, 1, Sample::U16});
        COMPARE_IMAGES(filtered("gaussian:sigma=0.1", source), source, kExact, "sigma 0.1");
    }

    void aConstantStaysConstant() {
        for (const Sample sample : {Sample::U8, Sample::U16}) {
            const Image source = flat({40, 30, 1, sample}, fullScale(sample) - 2);
            for (const char* step :
                 {"gaussian:sigma=0.7", "gaussian:sigma=10", "gaussian:sigma=40", "unsharp:amount=10"})
                COMPARE_IMAGES(filtered(step, source), source, kExact, step);
        }
    }

    void unsharpMatchesItsPrimitives() {
        for (const Format& format : opaquePixelTypes({140, 45})) {
            const Image source = scene(format);
            for (const double sigma : {0.1, 2., 5., 12.}) {
                cv::Mat blurred = gaussianBlurred(source.pixels, sigma);
                if (format.sample == Sample::U8 && sigma <= 10) cv::GaussianBlur(source.pixels, blurred, {}, sigma);
                const double threshold = sigma > 2 ? 0.02 : 0;
                const std::string step = std::format("unsharp:sigma={},amount=1.7,threshold={}", sigma, threshold);
                COMPARE_IMAGES(filtered(step, source), sharpened(source, blurred, 1.7, threshold), Tolerance{},
                               step + " on " + describe(format));
            }
        }
    }

    void unsharpSaturates() {
        cv::Mat_<std::uint8_t> edge(8, 16, std::uint8_t{10});
        edge.colRange(8, 16) = 245;
        const cv::Mat_<std::uint8_t> result = filtered("unsharp:amount=10", makeImage(edge)).pixels;
        QCOMPARE(result(4, 7), 0);
        QCOMPARE(result(4, 8), 255);
    }

    void hiddenColoursStayHidden() {
        cv::Mat_<cv::Vec4b> pixels(30, 30, cv::Vec4b{});
        pixels({10, 10, 10, 10}) = cv::Vec4b(200, 100, 50, 255);
        const Image source = makeImage(pixels);
        const cv::Mat_<cv::Vec4b> blurred = filtered("gaussian:sigma=2", source).pixels;
        QCOMPARE(cv::Vec3b(blurred(15, 9).val), cv::Vec3b(200, 100, 50));
        QCOMPARE(blurred(15, 9)[3], 101);
        COMPARE_IMAGES(filtered("unsharp:amount=3", source), source, kExact, "unsharp");
    }

    void nanNeverSpreads() {
        cv::Mat_<float> pixels(20, 20, 0.25F);
        pixels(5, 5) = std::numeric_limits<float>::quiet_NaN();
        pixels(9, 9) = std::numeric_limits<float>::infinity();
        const Image source = makeImage(pixels);
        for (const char* step : {"gaussian", "gaussian:sigma=15", "unsharp", "convolve:kernel=motion"})
            COMPARE_IMAGES(filtered(step, source), source, Tolerance{}, step);
    }
};

WARPLIGHT_SUITE(BlurTest)

}  // namespace warplight::test

#include "blur_test.moc"
