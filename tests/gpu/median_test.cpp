#include "gpu/kernels/median.h"

#include <algorithm>
#include <format>

#include <opencv2/imgproc.hpp>

#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

Image naiveMedian(const Image& source, int radius) {
    cv::Mat samples;
    source.pixels.convertTo(samples, CV_32F);
    cv::Mat padded;
    cv::copyMakeBorder(samples, padded, radius, radius, radius, radius, cv::BORDER_REPLICATE);
    const int side = 2 * radius + 1;
    std::vector<float> window(static_cast<std::size_t>(side) * side);
    for (int y = 0; y < samples.rows; ++y) {
        for (int x = 0; x < samples.cols; ++x) {
            for (int c = 0; c < samples.channels(); ++c) {
                for (int i = 0; i < side * side; ++i) window[i] = padded.ptr<float>(y + i / side, x + i % side)[c];
                std::ranges::nth_element(window, window.begin() + side * side / 2);
                samples.ptr<float>(y, x)[c] = window[side * side / 2];
            }
        }
    }
    samples.convertTo(samples, source.pixels.depth());
    return {samples, source.content};
}

std::string median(int radius) { return std::format("median:radius={}", radius); }

}  // namespace

class MedianTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void matchesOpenCvAtEveryRadius() {
        const Image source = noise({71, 67});
        for (int radius = 1; radius <= kLargestMedianRadius; ++radius) {
            Image expected;
            cv::medianBlur(source.pixels, expected.pixels, 2 * radius + 1);
            COMPARE_IMAGES(filtered(median(radius), source), expected, kExact, median(radius));
        }
    }

    void matchesSortingAtEveryRadiusForWideSamples() {
        for (const Sample sample : {Sample::U16, Sample::F32}) {
            for (int radius = 1; radius <= kLargestMedianRadius; ++radius) {
                const Image source = noise({radius < 8 ? 67 : 19, 13, 1, sample}, radius);
                COMPARE_IMAGES(filtered(median(radius), source), naiveMedian(source, radius), kExact, median(radius));
            }
        }
    }

    void filtersEachChannelOfEveryPixelType() {
        for (const Format& format : everyPixelType(35, 9)) {
            const Image source = scene(format);
            for (const int radius : {1, 3, 6})
                COMPARE_IMAGES(filtered(median(radius), source), naiveMedian(source, radius), kExact, median(radius));
        }
    }

    void handlesAwkwardSizes() {
        for (const cv::Size size : awkwardSizes()) {
            const Image bytes = noise({size.width, size.height});
            for (const int radius : {1, 2, 4, 7}) {
                cv::Mat expected;
                cv::medianBlur(bytes.pixels, expected, 2 * radius + 1);
                // A median commutes with any rising map, so OpenCV's 8 bits vouch for the other types.
                for (const int depth : {CV_8U, CV_16U, CV_32F}) {
                    const auto mapped = [&](const cv::Mat& pixels) {
                        cv::Mat wide;
                        pixels.convertTo(wide, depth, depth == CV_8U ? 1 : 251.5, depth == CV_32F ? -32000 : 0);
                        return makeImage(wide);
                    };
                    COMPARE_IMAGES(filtered(median(radius), mapped(bytes.pixels)), mapped(expected), kExact,
                                   median(radius));
                }
            }
        }
    }

    // A small image gets short strips; only this many rows reach the tallest.
    void matchesOpenCvOnAVeryTallImage() {
        const Image source = noise({6, 70001});
        for (const int radius : {1, 2}) {
            Image expected;
            cv::medianBlur(source.pixels, expected.pixels, 2 * radius + 1);
            COMPARE_IMAGES(filtered(median(radius), source), expected, kExact, median(radius));
        }
    }

    void removesSpecksAndKeepsAnEdge() {
        cv::Mat edge(20, 40, CV_16U, cv::Scalar(100));
        edge.colRange(20, 40).setTo(4000);
        cv::Mat specked = edge.clone();
        specked.at<std::uint16_t>(5, 5) = 65535;
        specked.at<std::uint16_t>(12, 30) = 0;
        for (const int radius : {1, 5, 9})
            COMPARE_IMAGES(filtered(median(radius), makeImage(specked)), makeImage(edge), kExact, median(radius));
    }

    void readsNonFiniteSamplesAsBlackAndLeavesThem() {
        cv::Mat pixels = noise({24, 16, 1, Sample::F32}).pixels * 4000 - 1000;
        const cv::Rect hole(3, 2, 9, 7);
        const cv::Point spike(20, 12);
        const auto with = [&](const cv::Mat& base, float inHole, float atSpike) {
            cv::Mat marked = base.clone();
            marked(hole).setTo(inHole);
            marked.at<float>(spike) = atSpike;
            return makeImage(marked, Levels{-1000, 3000});
        };
        for (const int radius : {1, 6}) {
            const Image expected = with(naiveMedian(with(pixels, -1000, -1000), radius).pixels, NAN, INFINITY);
            COMPARE_IMAGES(filtered(median(radius), with(pixels, NAN, INFINITY)), expected, kExact, median(radius));
        }
    }
};

WARPLIGHT_SUITE(MedianTest)

}  // namespace warplight::test

#include "median_test.moc"
