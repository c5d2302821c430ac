#include <cmath>
#include <format>
#include <limits>

#include <opencv2/imgproc.hpp>

#include "app/filters/border.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

constexpr std::array kSamples = {Sample::U8, Sample::U16, Sample::F32};
constexpr std::array kBorders = {"mirror", "clamp", "zero"};

cv::Mat doubles(const Image& image) {
    cv::Mat values;
    image.pixels.convertTo(values, CV_64F);
    return values;
}

/// With the type and levels of `model`.
Image like(const Image& model, const cv::Mat& values) {
    cv::Mat pixels;
    values.convertTo(pixels, model.pixels.depth());
    return {pixels, model.content};
}

/// Adds up every window anew, in doubles, a direction at a time.
cv::Mat naiveMean(const cv::Mat& values, int radius, Border border = Border::Mirror) {
    const auto down = [&](const cv::Mat& from) -> cv::Mat {
        std::vector<int> times(from.rows + 1);
        cv::Mat sums = cv::Mat::zeros(from.size(), from.type());
        for (int y = 0; y < from.rows; ++y) {
            std::ranges::fill(times, 0);
            for (int i = y - radius; i <= y + radius; ++i)
                ++times[cv::borderInterpolate(i, from.rows, openCvBorder(border)) + 1];
            for (int i = 0; i < from.rows; ++i)
                if (times[i + 1] > 0) cv::scaleAdd(from.row(i), times[i + 1], sums.row(y), sums.row(y));
        }
        return sums.t() / (2 * radius + 1);
    };
    return down(down(values));
}

cv::Mat naiveDeviation(const cv::Mat& values, int radius) {
    const cv::Mat mean = naiveMean(values, radius);
    cv::Mat deviation;
    cv::sqrt(cv::abs(naiveMean(values.mul(values), radius) - mean.mul(mean)), deviation);
    return deviation;
}

/// Grey and colour at each depth, twelve bits in sixteen, and float from -1000 to 3000.
std::vector<Image> scenes() {
    std::vector<Image> images;
    for (const Sample sample : kSamples)
        for (const int channels : {1, 3}) images.push_back(scene({53, 21, channels, sample}));
    images.push_back(makeImage(scene({53, 21, 1, Sample::U16}).pixels / 16));
    images.push_back(makeImage(scene({53, 21, 1, Sample::F32}).pixels * 4000 - 1000, Levels{-1000, 3000}));
    return images;
}

}  // namespace

class WindowSumsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void boxMatchesOpenCvBitForBit() {
        std::vector<cv::Size> sizes = awkwardSizes();
        sizes.insert(sizes.end(), {{2049, 5}, {4081, 3}, {6200, 3}});
        for (const cv::Size size : sizes) {
            const Image image = noise({size.width, size.height});
            for (const int radius : {1, 15, 16}) {
                const int border = (radius + size.width) % 3;
                cv::Mat expected;
                cv::blur(image.pixels, expected, {2 * radius + 1, 2 * radius + 1}, {-1, -1},
                         openCvBorder(static_cast<Border>(border)));
                const std::string step = std::format("box:radius={},border={}", radius, kBorders.at(border));
                COMPARE_IMAGES(filtered(step, image), like(image, expected), kExact, step);
            }
        }
    }

    void smallBoxesMatchOpenCvAtEveryEdge() {
        int turn = 0;
        for (int radius = 1; radius <= 7; ++radius) {
            for (const int width : {1, 2, 5, 16, 473, 479, 480, 481, 486, 497, 1000}) {
                const Image image = noise({width, 1 + turn % 37, width < 20 ? 3 : 1}, turn);
                const int border = turn++ % 3;
                cv::Mat expected;
                cv::blur(image.pixels, expected, {2 * radius + 1, 2 * radius + 1}, {-1, -1},
                         openCvBorder(static_cast<Border>(border)));
                const std::string step = std::format("box:radius={},border={}", radius, kBorders.at(border));
                COMPARE_IMAGES(filtered(step, image), like(image, expected), kExact, step);
            }
        }
    }

    void boxMatchesTheNaiveMean() {
        cv::RNG random(1);
        for (int trial = 0; trial < 54; ++trial) {
            const Image image = noise({random.uniform(1, trial % 2 == 0 ? 70 : 5), random.uniform(1, 40),
                                       1 + 2 * random.uniform(0, 2), kSamples.at(trial % 3)},
                                      trial);
            const int border = trial / 3 % 3;
            const int radius = trial < 9 ? 1000 : random.uniform(1, 90);
            const std::string step = std::format("box:radius={},border={}", radius, kBorders.at(border));
            COMPARE_IMAGES(filtered(step, image),
                           like(image, naiveMean(doubles(image), radius, static_cast<Border>(border))), Tolerance{},
                           step);
        }
    }

    void wideWindowsCrossStrips() {
        for (const int width : {4097, 6160, 8193, 14500}) {
            for (const Sample sample : kSamples) {
                const Image image = scene({width, 2, 1, sample});
                for (const int radius : {300, 1000}) {
                    cv::Mat expected;
                    cv::blur(doubles(image), expected, {2 * radius + 1, 1});
                    // Mirroring two rows makes them alternate.
                    const cv::Mat weights =
                        cv::Mat_<double>({2, 2}, {radius + 1., 1. * radius, 1. * radius, radius + 1.});
                    const std::string step = std::format("box:radius={}", radius);
                    COMPARE_IMAGES(filtered(step, image), like(image, weights * expected / (2 * radius + 1)),
                                   Tolerance{}, step);
                }
            }
        }
    }

    void constantImageStaysConstant() {
        for (const Sample sample : kSamples) {
            for (const double share : {0., 0.1, 1.}) {
                const Image image = flat({19, 9, 3, sample}, share * fullScale(sample));
                const Tolerance tolerance{.u8 = 0, .u16 = 0, .f32 = 1e-6};
                for (const int radius : {1, 7, 12, 1000}) {
                    for (const char* form :
                         {"box:", "box:border=clamp,", "guided:", "flatten:", "flatten:mode=subtract,"}) {
                        const std::string step = std::format("{}radius={}", form, radius);
                        COMPARE_IMAGES(filtered(step, image), image, tolerance, step);
                    }
                    COMPARE_IMAGES(filtered(std::format("deviation:radius={}", radius), image), flat(image.format(), 0),
                                   kExact, "deviation");
                }
            }
        }
    }

    void farCornerIsAsAccurateAsTheNearOne() {
        const cv::Mat means = filtered("box:radius=20", flat({4096, 4096, 1, Sample::F32}, 0.1)).pixels;
        QCOMPARE(means.at<float>(4095, 4095), means.at<float>(0, 0));
        QCOMPARE_LT(std::abs(means.at<float>(4095, 4095) - 0.1F), 2e-8F);
    }

    void brightPixelLeavesNoTrail() {
        for (const float dark : {0.F, 1e-3F}) {
            cv::Mat_<float> pixels(20, 40, dark);
            pixels(3, 3) = 1e7;
            const cv::Rect rest(6, 0, 34, 20);
            QCOMPARE_LE(cv::norm(filtered("box:radius=2", makeImage(pixels)).pixels(rest) - dark, cv::NORM_INF),
                        dark * 1e-6);
            QCOMPARE(cv::countNonZero(filtered("deviation:radius=2", makeImage(pixels)).pixels(rest)), 0);
        }
    }

    void floatsOfAnySizeKeepTheirPrecision() {
        for (const double scale : {1e-15, -1., 1e30}) {
            const Image image = makeImage(noise({30, 9, 1, Sample::F32}).pixels * scale);
            QCOMPARE_LT(cv::norm(doubles(filtered("box", image)), naiveMean(doubles(image), 3), cv::NORM_INF),
                        1e-6 * std::abs(scale));
            QCOMPARE_LT(
                cv::norm(doubles(filtered("deviation", image)), naiveDeviation(doubles(image), 5), cv::NORM_INF),
                1e-6 * std::abs(scale));
        }
    }

    void whiteOnTransparentBlackStaysWhite() {
        for (const Sample sample : kSamples) {
            cv::Mat pixels = allocatePixels({20, 20, 4, sample}).setTo(0);
            pixels(cv::Rect(8, 8, 4, 4)).setTo(cv::Scalar::all(fullScale(sample)));
            const cv::Mat result = doubles(filtered("box:radius=2", makeImage(pixels))) / fullScale(sample);
            QCOMPARE_LT(cv::norm(result.at<cv::Vec4d>(6, 6) - cv::Vec4d(1, 1, 1, 1. / 25)), 1e-3);
            QCOMPARE(result.at<cv::Vec4d>(5, 5)[3], 0.);
        }
    }

    void whatIsNotFiniteStaysWhereItIs() {
        cv::Mat_<float> pixels(9, 20, 0.5F);
        pixels(4, 4) = std::numeric_limits<float>::quiet_NaN();
        pixels(4, 9) = std::numeric_limits<float>::infinity();
        const Image image = makeImage(pixels);
        COMPARE_IMAGES(filtered("box", image), image, Tolerance{}, "box");
        for (const char* step : {"integral", "deviation", "local-threshold", "flatten", "guided"}) {
            cv::Mat_<float> result = filtered(step, image).pixels;
            QVERIFY2(std::isnan(result(4, 4)) && std::isinf(result(4, 9)), step);
            result(4, 4) = result(4, 9) = 0;
            QVERIFY2(cv::checkRange(result), step);
        }
    }

    void deviationMatchesTheNaiveOne() {
        std::vector<Image> images = scenes();
        // The greatest spread that there is.
        for (const Sample sample : kSamples)
            images.push_back(like(flat({2, 1, 1, sample}, 0), cv::Mat_<double>({1, 2}, {0, fullScale(sample)})));
        images.push_back(flat({2, 2}, 255));
        images.push_back(makeImage(cv::Mat_<float>({1, 2}, {-0.99999F, 0.99999F})));
        for (const Image& image : images) {
            for (const int radius : {1, 30, 511, 512, 1000}) {
                const std::string step = std::format("deviation:radius={}", radius);
                COMPARE_IMAGES(filtered(step, image), like(image, naiveDeviation(doubles(image), radius)), Tolerance{},
                               step);
            }
        }
    }

    void deviationGainSaturates() {
        const Image edge = makeImage(cv::Mat_<std::uint8_t>({1, 5}, {0, 0, 30, 30, 255}));
        // The deviations are 0, 14.1, 14.1, 106.1 and 106.1.
        const Image expected = makeImage(cv::Mat_<std::uint8_t>({1, 5}, {0, 42, 42, 255, 255}));
        COMPARE_IMAGES(filtered("deviation:radius=1,gain=3", edge), expected, kExact, "gain");
    }

    void thresholdsFollowTheirFormulas() {
        for (const Image& image : scenes()) {
            const Levels levels = image.content.levels;
            const Image grey = onCpu("grayscale", image);
            const cv::Mat x = (doubles(grey) - levels.black) / levels.span();
            for (const auto& [radius, k] : {std::pair{2, 0.03}, {25, 0.2}, {1000, -0.1}}) {
                const cv::Mat m = naiveMean(x, radius);
                const cv::Mat s = naiveDeviation(x, radius);
                const std::pair<const char*, cv::Mat> thresholds[] = {
                    {"sauvola", m.mul(1 + k * (s / 0.5 - 1))}, {"niblack", m - k * s}, {"bradley", m * (1 - k)}};
                for (const auto& [method, threshold] : thresholds) {
                    const cv::Mat expected = cv::Mat(x.size(), CV_64F, levels.black).setTo(levels.white, x > threshold);
                    const std::string step = std::format("local-threshold:method={},radius={},k={}", method, radius, k);
                    COMPARE_IMAGES(filtered(step, image), like(image, expected), Tolerance{.outliers = 1e-4}, step);
                }
            }
        }
    }

    void blankPaperStaysWhiteAndSolidInkBlack() {
        for (const char* method : {"sauvola", "niblack", "bradley"}) {
            const std::string step = std::string("local-threshold:method=") + method;
            COMPARE_IMAGES(filtered(step, flat({9, 9}, 230)), flat({9, 9}, 255), kExact, step);
            const Image ink = makeImage(cv::Mat_<float>(9, 9, -1000.1F), Levels{-1000.1F, 3000});
            COMPARE_IMAGES(filtered(step, ink), ink, kExact, step);
        }
    }

    void flattenMatchesTheNaiveOne() {
        for (const Image& image : scenes()) {
            const Levels levels = image.content.levels;
            const cv::Scalar black = cv::Scalar::all(levels.black);
            const cv::Mat x = doubles(image) - black;
            for (const int radius : {4, 1000}) {
                const cv::Mat background = naiveMean(x, radius);
                for (const std::string_view level : {"auto", "1"}) {
                    const cv::Mat wanted(x.size(), x.type(),
                                         level == "1" ? cv::Scalar::all(levels.span()) : cv::mean(x));
                    const std::string step = std::format("flatten:radius={},level={}", radius, level);
                    COMPARE_IMAGES(filtered(step, image), like(image, x.mul(wanted) / background + black), Tolerance{},
                                   step);
                    COMPARE_IMAGES(filtered(step + ",mode=subtract", image),
                                   like(image, x - background + wanted + black), Tolerance{}, step + ",mode=subtract");
                }
            }
        }
    }

    void guidedMatchesTheNaiveOne() {
        for (const Image& image : scenes()) {
            const cv::Mat x = doubles(image);
            for (const auto& [radius, strength] : {std::pair{1, 0.001}, {4, 0.05}, {40, 1.}, {1000, 0.1}}) {
                const cv::Mat mean = naiveMean(x, radius);
                const cv::Mat variance = naiveMean(x.mul(x), radius) - mean.mul(mean);
                const cv::Mat a =
                    variance / (variance + cv::Scalar::all(std::pow(strength * image.content.levels.span(), 2)));
                const cv::Mat expected = naiveMean(a, radius).mul(x) + naiveMean(mean - a.mul(mean), radius);
                const std::string step = std::format("guided:radius={},strength={}", radius, strength);
                COMPARE_IMAGES(filtered(step, image), like(image, expected), Tolerance{}, step);
            }
        }
    }

    void backEndsAreIdenticalOnALargerImage() {
        if (!isGpuRow()) return;
        for (const Sample sample : kSamples) {
            const Image image = scene({1100, 70, 1, sample});
            for (const char* step : {"box:radius=70", "deviation", "local-threshold", "flatten", "guided"})
                COMPARE_IMAGES(onGpu(step, image), onCpu(step, image), kExact, step);
        }
    }
};

WARPLIGHT_SUITE(WindowSumsTest)

}  // namespace warplight::test

#include "window_sums_test.moc"
