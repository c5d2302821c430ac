#include <cmath>
#include <format>

#include <opencv2/imgproc.hpp>

#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

struct Settings {
    double sigma;
    double contrast;
    int radius;

    std::string step() const {
        return std::format("bilateral:sigma={},contrast={},radius={}", sigma, contrast, radius);
    }
    double sigmaTone(const Image& image) const {
        return contrast * image.content.levels.span() * image.format().colourChannels();
    }
};

/// `padded` has a border of the radius, so (x, y) is the window's corner.
cv::Vec3d naiveMean(const cv::Mat& padded, int x, int y, const Image& source, const Settings& settings) {
    const Format format = source.format();
    const int colours = format.colourChannels();
    const int radius = settings.radius;
    const auto* centre = padded.ptr<double>(y + radius, x + radius);
    cv::Vec3d sums;
    double weights = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
        for (int dx = -radius; dx <= radius; ++dx) {
            if (dx * dx + dy * dy > radius * radius) continue;
            const auto* other = padded.ptr<double>(y + radius + dy, x + radius + dx);
            double gap = 0;
            for (int c = 0; c < colours; ++c) gap += std::abs(other[c] - centre[c]) / settings.sigmaTone(source);
            const double weight = std::exp(-((dx * dx + dy * dy) / std::pow(settings.sigma, 2) + gap * gap) / 2) *
                                  (format.hasAlpha() ? other[colours] : 1);
            for (int c = 0; c < colours; ++c) sums[c] += weight * other[c];
            weights += weight;
        }
    }
    return sums / weights;
}

Image naiveBilateral(const Image& source, const Settings& settings) {
    const Format format = source.format();
    const int radius = settings.radius;
    cv::Mat samples;
    source.pixels.convertTo(samples, CV_64F);
    cv::Mat padded;
    cv::copyMakeBorder(samples, padded, radius, radius, radius, radius, cv::BORDER_REFLECT_101);
    for (int y = 0; y < format.height; ++y) {
        for (int x = 0; x < format.width; ++x) {
            auto* pixel = samples.ptr<double>(y, x);
            if (format.hasAlpha() && pixel[format.channels - 1] == 0) continue;
            std::copy_n(naiveMean(padded, x, y, source, settings).val, format.colourChannels(), pixel);
        }
    }
    samples.convertTo(samples, source.pixels.depth());
    return {samples, source.content};
}

}  // namespace

class BilateralTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void matchesTheDefinitionForEveryPixelType() {
        for (const Format& format : everyPixelType(37, 11)) {
            const Image source = scene(format);
            for (const Settings& settings : {Settings{2.5, 0.06, 4}, {0.3, 0.0001, 1}, {1, 0.005, 3}})
                COMPARE_IMAGES(filtered(settings.step(), source), naiveBilateral(source, settings), Tolerance{},
                               settings.step());
        }
    }

    void matchesTheDefinitionAtEveryRadius() {
        for (int radius = 1; radius <= 15; ++radius) {
            const Image source = noise({9, 7, 1 + (radius + 4) % 4, Sample::U16}, radius);
            const Settings settings{10, 1, radius};
            COMPARE_IMAGES(filtered(settings.step(), source), naiveBilateral(source, settings), Tolerance{},
                           settings.step());
        }
    }

    void matchesOpenCvOnAwkwardSizes() {
        const Settings settings{2, 0.08, 3};
        for (const cv::Size size : awkwardSizes()) {
            const Image source = scene({size.width, size.height, 3});
            Image expected;
            cv::bilateralFilter(source.pixels, expected.pixels, 0, settings.sigmaTone(source), settings.sigma);
            COMPARE_IMAGES(filtered("bilateral:sigma=2,contrast=0.08", source), expected, Tolerance{}, "auto radius");
        }
    }

    void keepsAConstantImageExactly() {
        for (const Format& format : everyPixelType(33, 5)) {
            const Image source = flat(format, 0.7 * fullScale(format.sample));
            COMPARE_IMAGES(filtered("bilateral", source), source, kExact, "flat");
        }
    }

    void contrastMeansTheSameAtEveryDepthAndInColour() {
        const Image grey = scene({40, 30});
        const Image expected = filtered("bilateral", grey);
        for (const Levels levels : {Levels{0, 4095}, Levels{-1000, 3000}}) {
            cv::Mat wide;
            grey.pixels.convertTo(wide, levels.black < 0 ? CV_32F : CV_16U, levels.span() / 255, levels.black);
            cv::cvtColor(wide, wide, cv::COLOR_GRAY2RGB);
            Image actual;
            cv::extractChannel(filtered("bilateral", makeImage(wide, levels)).pixels, wide, 1);
            wide.convertTo(actual.pixels, CV_8U, 255 / levels.span(), -levels.black * 255 / levels.span());
            COMPARE_IMAGES(actual, expected, Tolerance{}, "depth");
        }
    }

    void whiteOnTransparentBlackStaysWhite() {
        const cv::Mat pixels = cv::Mat::zeros(30, 30, CV_8UC4);
        pixels(cv::Rect(10, 10, 9, 9)).setTo(cv::Scalar::all(255));
        QCOMPARE(cv::norm(filtered("bilateral:contrast=1", makeImage(pixels)).pixels, pixels, cv::NORM_INF), 0.);
    }

    void nonFiniteAndHugeSamplesStayAndDoNotSpread() {
        cv::Mat pixels(20, 20, CV_32FC3, cv::Scalar::all(0.05));
        pixels.at<cv::Vec3f>(3, 3)[1] = NAN;
        pixels.at<cv::Vec3f>(3, 4)[0] = INFINITY;
        pixels.at<cv::Vec3f>(12, 12) = {3e38F, -3e38F, 0.05F};
        const Image source = makeImage(pixels, Levels{0, 1});
        Image result = filtered("bilateral", source);
        QVERIFY(std::abs(result.pixels.at<cv::Vec3f>(12, 13)[0] - 0.05F) < 1e-7F);
        QVERIFY(std::abs(result.pixels.at<cv::Vec3f>(4, 3)[1] - 0.05F) < 1e-7F);
        COMPARE_IMAGES(result, source, Tolerance{}, "holes");
    }
};

WARPLIGHT_SUITE(BilateralTest)

}  // namespace warplight::test

#include "bilateral_test.moc"
