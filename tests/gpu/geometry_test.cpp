#include <format>

#include <opencv2/core.hpp>

#include "app/engine/step_text.h"
#include "app/error.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

Image turnedByOpenCv(const Image& source, int angle, std::string_view flip) {
    cv::Mat pixels = source.pixels.clone();
    for (int turn = 0; turn < (angle + 360) % 360 / 90; ++turn)
        cv::rotate(pixels.clone(), pixels, cv::ROTATE_90_CLOCKWISE);
    if (flip != "none") cv::flip(pixels.clone(), pixels, flip == "horizontal" ? 1 : 0);
    return {pixels, source.content};
}

std::string cropTo(cv::Rect area) {
    return std::format("crop:x={},y={},width={},height={}", area.x, area.y, area.width, area.height);
}

}  // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void rotateMatchesOpenCv() {
        std::vector<Format> formats = everyPixelType(21, 10);
        for (const cv::Size size : {cv::Size(1, 1), {37, 1}, {1, 37}, {129, 131}})
            for (const Sample sample : {Sample::U8, Sample::U16, Sample::F32})
                formats.push_back({size.width, size.height, 1, sample});
        for (const Format& format : formats) {
            const Image source = noise(format);
            for (const int angle : {0, 90, 180, 270, -90}) {
                for (const char* flip : {"none", "horizontal", "vertical"}) {
                    const std::string step = std::format("rotate:angle={},flip={}", angle, flip);
                    COMPARE_IMAGES(filtered(step, source), turnedByOpenCv(source, angle, flip), kExact, step);
                }
            }
        }
    }

    void aQuarterTurnIsClockwiseAndSwapsTheAxes() {
        const Image source = makeImage(cv::Mat_<std::uint8_t>({2, 3}, {1, 2, 3, 4, 5, 6}));
        const Image expected = makeImage(cv::Mat_<std::uint8_t>({3, 2}, {4, 1, 5, 2, 6, 3}));
        COMPARE_IMAGES(filtered("rotate:angle=90", source), expected, kExact, "90");
        const Step step = parseStep("rotate:angle=90");
        QVERIFY(step.filter->scale(source.format(), step.values).swapsAxes);
    }

    void cropKeepsTheRectangleAtEveryAlignment() {
        cv::RNG random(1);
        for (const Format& format : everyPixelType(150, 9)) {
            const Image source = noise(format);
            for (int x = 0; x <= 17; ++x) {
                const cv::Rect area(x, x % 5, x % 2 == 0 ? 150 - x : random.uniform(1, 130), random.uniform(1, 6));
                COMPARE_IMAGES(filtered(cropTo(area), source), makeImage(source.pixels(area)), kExact, cropTo(area));
            }
        }
    }

    void cropReachesTheEdgeByDefault() {
        const Image source = noise({40, 30, 3});
        COMPARE_IMAGES(filtered("crop", source), source, kExact, "whole");
        COMPARE_IMAGES(filtered("crop:x=39,y=4", source), makeImage(source.pixels({39, 4, 1, 26})), kExact, "rest");
    }

    void cropRefusesARectangleOutsideTheImage() {
        const Image source = noise({40, 30});
        for (const char* step : {"crop:x=40", "crop:y=30", "crop:x=1,width=40", "crop:height=31"})
            QVERIFY_THROWS_EXCEPTION(Error, filtered(step, source));
    }

    void nonFiniteSamplesMoveWithTheirPixels() {
        cv::Mat pixels = noise({12, 7, 1, Sample::F32}).pixels;
        pixels.at<float>(2, 3) = NAN;
        pixels.at<float>(5, 9) = -INFINITY;
        const Image source = makeImage(pixels);
        COMPARE_IMAGES(filtered("rotate:angle=270", source), turnedByOpenCv(source, 270, "none"), kExact, "rotate");
        COMPARE_IMAGES(filtered("crop:x=2,y=1", source), makeImage(pixels({2, 1, 10, 6})), kExact, "crop");
    }
};

WARPLIGHT_SUITE(GeometryTest)

}  // namespace warplight::test

#include "geometry_test.moc"
