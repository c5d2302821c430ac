#include <cmath>
#include <limits>

#include <opencv2/imgproc.hpp>

#include "app/engine/transfer.h"
#include "app/image/integral_table.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

IntegralTable tableOf(const Image& image, Summand summand) {
    if (!isGpuRow()) return {image, summand};
    const gpu::Stream stream;
    return {upload(image, stream), summand, stream};
}

RectangleSums sumsOf(const Image& image) {
    if (!isGpuRow()) return RectangleSums(image);
    const gpu::Stream stream;
    return {upload(image, stream), stream};
}

cv::Mat asDoubles(const IntegralTable& table) {
    const Format& format = table.format();
    cv::Mat entries(format.height + 1, format.width + 1, CV_64FC(format.channels));
    for (int y = 0; y < entries.rows; ++y)
        for (int x = 0; x < entries.cols; ++x)
            for (int c = 0; c < format.channels; ++c)
                entries.ptr<double>(y, x)[c] =
                    std::visit([](auto sum) { return static_cast<double>(sum); }, table.at(x, y, c));
    return entries;
}

cv::Mat openCvTable(const Image& image, Summand summand) {
    cv::Mat samples;
    image.pixels.convertTo(samples, CV_64F);
    cv::Mat table;
    cv::integral(summand == Summand::Square ? samples.mul(samples) : samples, table, CV_64F);
    return table;
}

}  // namespace

class IntegralTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void tableMatchesOpenCv() {
        std::vector<Format> formats = everyPixelType(67, 35);
        for (const cv::Size size : awkwardSizes()) formats.push_back({size.width, size.height});
        formats.push_back({2200, 33});
        formats.push_back({2, 1100, 1, Sample::U16});
        for (const Format& format : formats) {
            const Image image = noise(format);
            for (const Summand summand : {Summand::Sample, Summand::Square}) {
                const double error =
                    cv::norm(asDoubles(tableOf(image, summand)), openCvTable(image, summand), cv::NORM_INF);
                QVERIFY2(error <= (format.sample == Sample::F32 ? 1e-10 : 0), describe(format).c_str());
            }
        }
    }

    void staysExactOnALargeWhitePage() {
        constexpr int kWidth = 4961;
        constexpr int kHeight = 3508;
        constexpr std::uint64_t kPixels = std::uint64_t{kWidth} * kHeight;
        QCOMPARE(tableOf(flat({kWidth, kHeight}, 255), Summand::Sample).at(kWidth, kHeight, 0), Total(kPixels * 255));
        QCOMPARE(tableOf(flat({kWidth, kHeight, 1, Sample::U16}, 65535), Summand::Square).at(kWidth, kHeight, 0),
                 Total(kPixels * 65535 * 65535));
    }

    void rectangleShowsItsCorners() {
        const Image image = makeImage(cv::Mat_<std::uint8_t>({3, 3}, {1, 2, 3, 4, 5, 6, 7, 8, 9}));
        const RectangleStatistics found = sumsOf(image).measure({1, 1, 50, 50}).at(0);
        QCOMPARE(found.topLeft, Total(1UL));
        QCOMPARE(found.topRight, Total(6UL));
        QCOMPARE(found.bottomLeft, Total(12UL));
        QCOMPARE(found.bottomRight, Total(45UL));
        QCOMPARE(found.sum, Total(28UL));
        QCOMPARE(found.mean, 7.);
        QCOMPARE(found.deviation, std::sqrt(2.5));
        QCOMPARE(sumsOf(image).measure({-9, 0, 3, 3}).at(0).count, 0);
    }

    void rectanglesMatchOpenCv() {
        cv::RNG random(1);
        for (const Format& format : everyPixelType(70, 40)) {
            const Image image = noise(format);
            const RectangleSums sums = sumsOf(image);
            for (int trial = 0; trial < 5; ++trial) {
                const cv::Rect rectangle(random(35), random(20), 1 + random(35), 1 + random(20));
                cv::Scalar mean;
                cv::Scalar deviation;
                cv::meanStdDev(image.pixels(rectangle), mean, deviation);
                const std::vector<RectangleStatistics> found = sums.measure(rectangle);
                for (int c = 0; c < format.channels; ++c) {
                    QCOMPARE_LT(std::abs(found.at(c).mean - mean[c]), 1e-6);
                    QCOMPARE_LT(std::abs(found.at(c).deviation - deviation[c]), 1e-6);
                }
            }
        }
    }

    void flatFloatRectangleHasNoDeviation() {
        QCOMPARE(sumsOf(flat({300, 200, 1, Sample::F32}, 0.1)).measure({291, 190, 7, 9}).at(0).deviation, 0.);
    }

    void rectangleLeavesOutWhatIsNotFinite() {
        using Limits = std::numeric_limits<float>;
        const Image image = makeImage(cv::Mat_<float>({2, 2}, {Limits::quiet_NaN(), -1, 5, Limits::infinity()}));
        const RectangleStatistics found = sumsOf(image).measure({0, 0, 2, 2}).at(0);
        QCOMPARE(found.count, 2);
        QCOMPARE(found.mean, 2.);
        QCOMPARE(found.deviation, 3.);
    }

    void filterShowsTheShareOfTheTotal() {
        for (const Sample sample : {Sample::U8, Sample::U16, Sample::F32}) {
            const Image image = scene({131, 70, 3, sample});
            const cv::Mat table = openCvTable(image, Summand::Sample)(cv::Rect(1, 1, 131, 70));
            cv::Mat expected;
            cv::divide(table, cv::sum(image.pixels), expected, fullScale(sample));
            expected.convertTo(expected, image.pixels.type());
            COMPARE_IMAGES(filtered("integral", image), (Image{expected, image.content}), Tolerance{}, "integral");
        }
    }

    void filterCountsFromTheBlackLevel() {
        const Image image = makeImage(cv::Mat_<float>({1, 3}, {-1000, 3000, 3000}));
        const Image expected = makeImage(cv::Mat_<float>({1, 3}, {-1000, 1000, 3000}));
        COMPARE_IMAGES(filtered("integral", image), expected, Tolerance{}, "signed");
        const Image black = flat({5, 5, 1, Sample::F32}, 0);
        COMPARE_IMAGES(filtered("integral", black), black, kExact, "black");
    }
};

WARPLIGHT_SUITE(IntegralTest)

}  // namespace warplight::test

#include "integral_test.moc"
