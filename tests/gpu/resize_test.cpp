#include <cmath>
#include <format>
#include <numbers>

#include <opencv2/imgproc.hpp>

#include "app/engine/step_text.h"
#include "app/error.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

/// The matrix that resizes a column with a Lanczos kernel of three lobes.
cv::Mat lanczosMatrix(int from, int to) {
    const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); };
    const double ratio = static_cast<double>(from) / to;
    cv::Mat_<double> matrix(to, from);
    for (int i = 0; i < to; ++i) {
        for (int j = 0; j < from; ++j) {
            const double x = (j + 0.5 - (i + 0.5) * ratio) / std::max(ratio, 1.);
            matrix(i, j) = std::abs(x) < 3 ? sinc(x) * sinc(x / 3) : 0;
        }
        matrix.row(i) /= cv::sum(matrix.row(i))[0];
    }
    return matrix;
}

Image naiveLanczos(const Image& source, cv::Size size) {
    const Format format = source.format();
    const cv::Mat down = lanczosMatrix(format.height, size.height);
    const cv::Mat across = lanczosMatrix(format.width, size.width).t();
    cv::Mat samples;
    source.pixels.convertTo(samples, CV_64F);
    std::vector<cv::Mat> planes;
    cv::split(samples, planes);
    const cv::Mat alpha = format.hasAlpha() ? planes.back() : cv::Mat::ones(samples.size(), CV_64F);
    const cv::Mat weights = down * alpha * across;
    for (int c = 0; c < format.colourChannels(); ++c) {
        planes[c] = cv::Mat(down * planes[c].mul(alpha) * across) / weights;
        planes[c].setTo(0, weights <= 0);
    }
    if (format.hasAlpha()) planes.back() = cv::min(cv::max(weights, 0), fullScale(format.sample));
    cv::merge(planes, samples);
    samples.convertTo(samples, source.pixels.depth());
    return {samples, source.content};
}

std::string resizeTo(cv::Size size, std::string_view method = "lanczos") {
    return std::format("resize:width={},height={},mode=exact,method={}", size.width, size.height, method);
}

}  // namespace

class ResizeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void matchesTheDefinitionForEveryPixelType() {
        for (const Format& format : everyPixelType(45, 26)) {
            const Image source = scene(format);
            for (const cv::Size size : {cv::Size(19, 13), {70, 37}, {45, 3}, {1, 1}})
                COMPARE_IMAGES(filtered(resizeTo(size), source), naiveLanczos(source, size), Tolerance{},
                               resizeTo(size));
        }
    }

    void handlesAwkwardSizesAndRatios() {
        std::vector<cv::Size> sizes = awkwardSizes();
        sizes.insert(sizes.end(), {{2600, 3}, {3, 2600}});
        cv::RNG random(1);
        for (const cv::Size from : sizes) {
            const Image source = noise({from.width, from.height, 1, Sample::U16});
            for (const cv::Size to : {cv::Size(2, 3), {300, 9}, {random.uniform(1, 900), random.uniform(1, 30)}})
                COMPARE_IMAGES(filtered(resizeTo(to), source), naiveLanczos(source, to), Tolerance{}, resizeTo(to));
        }
    }

    void areaAndNearestMatchOpenCv() {
        const Image source = noise({96, 60, 3});
        const auto byOpenCv = [&](cv::Size size, int method) {
            Image result;
            cv::resize(source.pixels, result.pixels, size, 0, 0, method);
            return result;
        };
        for (const cv::Size size : {cv::Size(48, 30), {32, 12}, {41, 37}})
            COMPARE_IMAGES(filtered(resizeTo(size, "area"), source), byOpenCv(size, cv::INTER_AREA), Tolerance{},
                           "area");
        COMPARE_IMAGES(filtered(resizeTo({131, 77}, "area"), source), byOpenCv({131, 77}, cv::INTER_LINEAR),
                       Tolerance{}, "enlarged");
        for (const cv::Size size : {cv::Size(32, 12), {288, 120}})
            COMPARE_IMAGES(filtered(resizeTo(size, "nearest"), source), byOpenCv(size, cv::INTER_NEAREST_EXACT), kExact,
                           "nearest");
    }

    void sizesFollowTheParameters() {
        const Image source = noise({60, 40});
        const auto sizeOf = [&](const char* step) { return filtered(step, source).pixels.size(); };
        QCOMPARE(sizeOf("resize"), cv::Size(30, 20));
        QCOMPARE(sizeOf("resize:scale=1.5"), cv::Size(90, 60));
        QCOMPARE(sizeOf("resize:scale=0.001"), cv::Size(1, 1));
        QCOMPARE(sizeOf("resize:width=25"), cv::Size(25, 17));
        QCOMPARE(sizeOf("resize:height=50"), cv::Size(75, 50));
        QCOMPARE(sizeOf("resize:width=30,height=30"), cv::Size(30, 20));
        QCOMPARE(sizeOf("resize:width=99,height=10"), cv::Size(15, 10));
        QCOMPARE(sizeOf("resize:width=30,height=30,mode=exact"), cv::Size(30, 30));
        QCOMPARE(sizeOf("resize:width=30,mode=shrink"), cv::Size(30, 20));
        COMPARE_IMAGES(filtered("resize:width=90,mode=shrink", source), source, kExact, "already small");
        QVERIFY_THROWS_EXCEPTION(UsageError, sizeOf("resize:scale=2,width=30"));
        QVERIFY_THROWS_EXCEPTION(Error, sizeOf("resize:width=1000000"));

        const Step step = parseStep("resize:width=15,height=20,mode=exact");
        QCOMPARE(step.filter->scale(source.format(), step.values), (Scale{0.25, 0.5}));
    }

    void finePatternsShrinkToGrey() {
        cv::Mat_<std::uint8_t> stripes(90, 300);
        for (int y = 0; y < stripes.rows; ++y)
            for (int x = 0; x < stripes.cols; ++x) stripes(y, x) = (x + y) % 3 == 0 ? 255 : 0;
        for (const char* step : {"resize:scale=0.37", "resize:scale=0.31", "resize:scale=0.11"}) {
            const cv::Mat result = filtered(step, makeImage(stripes)).pixels;
            const cv::Mat inner = result(cv::Rect(3, 3, result.cols - 6, result.rows - 6));
            QCOMPARE_LE(cv::norm(inner, cv::Mat(inner.size(), CV_8U, cv::Scalar(85)), cv::NORM_INF), 1.);
        }
    }

    void keepsAConstantImageExactly() {
        for (const Format& format : everyPixelType(1500, 3)) {
            const double value = 0.9 * fullScale(format.sample);
            for (const cv::Size size : {cv::Size(1, 1), {333, 7}})
                COMPARE_IMAGES(filtered(resizeTo(size), flat(format, value)),
                               flat(format.withSize(size.width, size.height), value), kExact, resizeTo(size));
        }
    }

    void whiteOnTransparentBlackStaysWhite() {
        const cv::Mat pixels = cv::Mat::zeros(40, 40, CV_8UC4);
        pixels(cv::Rect(11, 11, 15, 15)).setTo(cv::Scalar::all(255));
        for (const char* step : {"resize:scale=0.37", "resize:scale=2.3"}) {
            std::vector<cv::Mat> planes;
            cv::split(filtered(step, makeImage(pixels)).pixels, planes);
            QVERIFY(cv::countNonZero(planes[3]) > 0);
            for (int c = 0; c < 3; ++c) QCOMPARE(cv::countNonZero((planes[c] != 255) & (planes[3] > 0)), 0);
        }
    }

    void overshootSaturates() {
        const cv::Mat edge = cv::Mat::zeros(4, 16, CV_8U);
        edge.colRange(8, 16).setTo(255);
        const cv::Mat result = filtered("resize:scale=4", makeImage(edge)).pixels;
        QCOMPARE(result.at<std::uint8_t>(5, 28), 0);
        QCOMPARE(result.at<std::uint8_t>(5, 35), 255);
    }

    void nonFiniteSamplesDoNotSpread() {
        cv::Mat pixels(30, 30, CV_32F, cv::Scalar(0.25));
        pixels.at<float>(13, 16) = NAN;
        pixels.at<float>(21, 5) = INFINITY;  // No result is centred on this one.
        cv::Mat expected(10, 10, CV_32F, cv::Scalar(0.25));
        expected.at<float>(4, 5) = NAN;
        COMPARE_IMAGES(filtered("resize:width=10", makeImage(pixels)), makeImage(expected), Tolerance{}, "holes");
    }
};

WARPLIGHT_SUITE(ResizeTest)

}  // namespace warplight::test

#include "resize_test.moc"
