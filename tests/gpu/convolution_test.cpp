#include "app/filters/linear/convolution.h"

#include <format>

#include <opencv2/imgproc.hpp>

#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/filters/matrix_text.h"
#include "gpu/kernels/fixed_point.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/linear_reference.h"

namespace warplight::test {
namespace {

using Weights = cv::Mat_<double>;

Weights randomWeights(cv::Size size, int seed = 1) {
    Weights weights(size);
    cv::RNG(seed).fill(weights, cv::RNG::UNIFORM, -0.5, 1);
    return weights * (2 / cv::norm(weights, cv::NORM_L1));
}

std::string stepOf(const Weights& weights, std::string_view border) {
    const Matrix matrix{weights.cols, weights.rows, {weights.begin(), weights.end()}};
    return std::format("convolve:border={},kernel={}", border, formatMatrix(matrix));
}

/// Where a signed response has its zero, in noise that fills its type.
cv::Scalar zeroOf(const Format& format) {
    return cv::Scalar::all(format.sample == Sample::U8 ? 128 : format.sample == Sample::U16 ? 32768 : 0);
}

}  // namespace

class ConvolutionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void anyShapeMatchesTheDefinition() {
        const std::vector<cv::Size> shapes = {{1, 1},  {2, 2},  {3, 3},  {4, 5}, {7, 7},
                                              {17, 8}, {19, 2}, {50, 3}, {3, 62}};
        for (int turn = 0; const cv::Size shape : shapes) {
            const Weights weights = randomWeights(shape);
            for (const Format& format : opaquePixelTypes(turn % 8 == 0 ? cv::Size(270, 9) : cv::Size(37, 67))) {
                const Image source = noise(format);
                const std::string_view border = kBorders.at(turn++ % 3);
                COMPARE_IMAGES(filtered(stepOf(weights, border), source),
                               roundedLike(source, correlated(source.pixels, weights, border)), Tolerance{},
                               std::format("{}x{}, {}, on {}", shape.width, shape.height, border, describe(format)));
            }
        }
    }

    void theLargestKernelMatchesTheDefinition() {
        const Weights weights = randomWeights({63, 63});
        for (const Format& format : opaquePixelTypes({70, 7})) {
            const Image source = noise(format);
            COMPARE_IMAGES(filtered(stepOf(weights, "mirror"), source),
                           roundedLike(source, correlated(source.pixels, weights)), Tolerance{}, describe(format));
        }
    }

    void bytesAreWithinALevelOfOpenCv() {
        std::vector<cv::Size> sizes = awkwardSizes();
        sizes.emplace_back(530, 140);  // Has a tile that touches no border.
        for (const cv::Size size : sizes) {
            const Image source = noise({size.width, size.height});
            const Weights weights = randomWeights({5, 5}, size.area());
            Image expected{.content = source.content};
            cv::filter2D(source.pixels, expected.pixels, -1, weights);
            COMPARE_IMAGES(filtered(stepOf(weights, "mirror"), source), expected, Tolerance{},
                           describe(source.format()));
        }
    }

    void aSeparableKernelRunsAsOne() {
        const Weights weights = randomWeights({1, 21}) * randomWeights({6, 1}, 2) / 2;
        QVERIFY(factorize({6, 21, {weights.begin(), weights.end()}}));
        QVERIFY(!factorize(parseMatrix("0 -1 0; -1 5 -1; 0 -1 0")));
        for (const Format& format : opaquePixelTypes({60, 40})) {
            const Image source = noise(format);
            COMPARE_IMAGES(filtered(stepOf(weights, "clamp"), source),
                           roundedLike(source, correlated(source.pixels, weights, "clamp")), Tolerance{},
                           describe(format));
        }
    }

    void weightsTakeOnlyTheDigitsTheyNeed() {
        const auto digitsOf = [](const std::vector<double>& weights) {
            return gpu::toFixedPoint(weights).value_or(gpu::FixedPoint{}).digits.size();
        };
        QCOMPARE(digitsOf({-1, 5, -0.25}), 1);
        QCOMPARE(digitsOf({0.1, 0.8, 0.1}), 2);
        QCOMPARE(digitsOf(std::vector(200, 0.7)), 3);
        QCOMPARE(digitsOf({1000.1, -999.1}), 0);
    }

    void hugeWeightsSaturateAndNeverWrap() {
        const Image source = makeImage(cv::Mat_<std::uint8_t>({1, 5}, {0, 100, 100, 7, 7}));
        const Image expected = makeImage(cv::Mat_<std::uint8_t>({1, 5}, {0, 255, 100, 0, 7}));
        for (const char* step : {"convolve:kernel=-99 100 0", "convolve:kernel=-999.1 1000.1 0",
                                 "convolve:kernel=0 0 0; -999.1 1000.1 0; 0 0 0"})
            COMPARE_IMAGES(filtered(step, source), expected, kExact, step);
    }

    void normalizeAndBiasApply() {
        const Image source = makeImage(cv::Mat_<std::uint8_t>({1, 3}, {10, 40, 100}));
        COMPARE_IMAGES(filtered("convolve:kernel=1 1 1,normalize=true,bias=0.2", source),
                       makeImage(cv::Mat_<std::uint8_t>({1, 3}, {81, 101, 111})), kExact, "mean and 51");
        QVERIFY_THROWS_EXCEPTION(UsageError, parseStep("convolve:kernel=outline,normalize=true"));
    }

    void aLargeMeanKeepsAConstant() {
        Weights disc(63, 63, 0.);
        cv::circle(disc, {31, 31}, 31, 1, cv::FILLED);
        for (const Sample sample : {Sample::U8, Sample::U16}) {
            const Image source = flat({9, 4, 1, sample}, fullScale(sample) - 2);
            COMPARE_IMAGES(filtered(stepOf(disc, "mirror") + ",normalize=true", source), source, kExact, "disc");
        }
    }

    void onlyABlurWeighsByAlpha() {
        cv::Mat_<cv::Vec2b> pixels(3, 30, cv::Vec2b{});
        pixels.colRange(15, 30) = cv::Vec2b(255, 255);
        const Image source = makeImage(pixels);
        QCOMPARE(filtered("convolve:kernel=motion", source).pixels.at<cv::Vec2b>(1, 12), cv::Vec2b(255, 85));
        QCOMPARE(filtered("convolve:kernel=outline", source).pixels.at<cv::Vec2b>(1, 16), cv::Vec2b(0, 255));
    }

    void derivativesMatchOpenCv() {
        for (int turn = 0; const cv::Size size : {cv::Size(1, 1), cv::Size(1, 9), cv::Size(16, 1), cv::Size(43, 19)}) {
            for (const Format& format : opaquePixelTypes(size)) {
                const Image source = noise(format);
                const std::string_view border = kBorders.at(turn++ % 3);
                const bool scharr = turn % 2 == 0;
                const cv::Mat samples = correlated(source.pixels, Weights(1, 1, 1.));
                cv::Mat dx;
                cv::Mat dy;
                cv::Mat magnitude;
                cv::Mat second;
                cv::Sobel(samples, dx, CV_64F, 1, 0, scharr ? -1 : 3, scharr ? 0.5 / 16 : 0.5 / 4, 0,
                          borderFlag(border));
                cv::Sobel(samples, dy, CV_64F, 0, 1, scharr ? -1 : 3, scharr ? 0.5 / 16 : 0.5 / 4, 0,
                          borderFlag(border));
                cv::magnitude(dx, dy, magnitude);
                cv::Laplacian(samples, second, CV_64F, 1, 0.5, 0, borderFlag(border));

                const std::string sobel = std::format("sobel:operator={},direction=", scharr ? "scharr" : "sobel");
                const std::vector<std::pair<std::string, cv::Mat>> cases = {
                    {sobel + "x", dx + zeroOf(format)},
                    {sobel + "y", dy + zeroOf(format)},
                    {sobel + "magnitude", magnitude},
                    {"laplacian:neighbours=4", second + zeroOf(format)}};
                const Image whole = makeImage(source.pixels, Levels{0, fullScale(format.sample)});
                for (const auto& [start, expected] : cases) {
                    const std::string step = std::format("{},gain=0.5,border={}", start, border);
                    COMPARE_IMAGES(filtered(step, whole), roundedLike(whole, expected), Tolerance{},
                                   step + " on " + describe(format));
                }
            }
        }
    }

    void dogIsTheDifferenceOfTwoBlurs() {
        for (const Format& format : opaquePixelTypes({50, 21})) {
            const Image source = noise(format);
            for (const double sigma : {0.8, 2., 7.}) {
                const cv::Mat difference =
                    gaussianBlurred(source.pixels, sigma) - gaussianBlurred(source.pixels, 2 * sigma);
                const std::string step = std::format("dog:sigma={},ratio=2,gain=3", sigma);
                COMPARE_IMAGES(filtered(step, source), roundedLike(source, 3 * difference + zeroOf(format)),
                               Tolerance{}, step + " on " + describe(format));
            }
        }
    }

    void aFallingEdgeStaysVisible() {
        const cv::Mat_<float> ramp({1, 3}, {0.6F, 0.4F, 0.2F});
        const Image signedResult = filtered("sobel:direction=x,gain=1", makeImage(ramp));
        QCOMPARE(signedResult.pixels.at<float>(1), -0.4F);
        QCOMPARE(signedResult.content.levels, (Levels{-0.5, 0.5}));
        const cv::Mat_<std::uint16_t> twelveBits({1, 3}, {3000, 2500, 2000});
        QCOMPARE(filtered("sobel:direction=x,gain=1", makeImage(twelveBits)).pixels.at<std::uint16_t>(1), 2048 - 1000);
    }
};

WARPLIGHT_SUITE(ConvolutionTest)

}  // namespace warplight::test

#include "convolution_test.moc"
