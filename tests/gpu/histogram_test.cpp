#include "app/image/histogram.h"

#include <cmath>
#include <limits>

#include "app/engine/transfer.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

Histogram counted(const Image& image, int bins) {
    if (!isGpuRow()) return histogramOf(image, bins, image.content.levels);
    const gpu::Stream stream;
    return histogramOf(upload(image, stream), bins, image.content.levels, stream);
}

/// For samples that are whole numbers once they are multiplied by `scale`.
std::vector<std::vector<std::uint32_t>> naiveCounts(const Image& image, int bins, double scale, int valuesPerBin) {
    cv::Mat values;
    image.pixels.convertTo(values, CV_32S, scale);
    std::vector counts(image.format().colourChannels(), std::vector<std::uint32_t>(bins));
    for (int y = 0; y < values.rows; ++y)
        for (int x = 0; x < values.cols; ++x)
            for (int c = 0; c < std::ssize(counts); ++c) ++counts[c][values.ptr<int>(y, x)[c] / valuesPerBin];
    return counts;
}

}  // namespace

class HistogramTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void countsEveryColourSampleOnce() {
        for (const cv::Size size : awkwardSizes()) {
            for (const Format& format : everyPixelType(size.width, size.height)) {
                const bool isFloat = format.sample == Sample::F32;
                Image image = noise(isFloat ? format.with(Sample::U8) : format);
                if (isFloat) image = onCpu("depth:to=float", image);
                const auto expected =
                    naiveCounts(image, 256, isFloat ? 255 : 1, format.sample == Sample::U16 ? 256 : 1);
                QVERIFY2(counted(image, 256).channels == expected, describe(format).c_str());
            }
        }
    }

    void takesAnyNumberOfBins() {
        const Image image = noise({75, 40, 1, Sample::U16});
        for (const int bins : {2, 1024, 65536})
            QVERIFY(counted(image, bins).channels == naiveCounts(image, bins, 1, 65536 / bins));
    }

    void leavesOutNanAndInfinityButNotWhatIsBeyondTheLevels() {
        constexpr float kInfinity = std::numeric_limits<float>::infinity();
        const cv::Mat pixels({1, 7}, {-5.F, 0.5F, NAN, kInfinity, -kInfinity, 1.F, 1e30F});
        QCOMPARE(counted(makeImage(pixels, Levels{0, 1}), 3).channels.front(), (std::vector<std::uint32_t>{1, 1, 2}));
    }

    void findsQuantiles() {
        const cv::Mat pixels({1, 5}, std::initializer_list<std::uint8_t>{200, 10, 30, 20, 40});
        const Histogram histogram = counted(makeImage(pixels), 256);
        QCOMPARE(histogram.quantiles(0, 1).white, 200.);
        QCOMPARE(histogram.quantiles(0.25, 0.75).black, 20.);
        QCOMPARE(histogram.quantiles(0.25, 0.75).white, 40.);
    }
};

WARPLIGHT_SUITE(HistogramTest)

}  // namespace warplight::test

#include "histogram_test.moc"
