#include <algorithm>
#include <cmath>
#include <format>

#include <opencv2/core.hpp>

#include "app/error.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/tones.h"

namespace warplight::test {
namespace {

/// Takes two percentiles of `population` to the levels.
Plane stretched(const Plane& plane, const Plane& population, double low, double high, const Levels& levels) {
    const std::vector<double> sorted = sortedValues(population);
    const auto at = [&](double percent) {
        return sorted[std::lrint(percent / 100 * static_cast<double>(sorted.size() - 1))];
    };
    if (at(low) == at(high)) return plane;
    return mapValues(
        plane, [&](double value) { return levels.at(std::clamp((value - at(low)) / (at(high) - at(low)), 0., 1.)); });
}

Image naiveStretch(const Image& image, double low, double high, bool together = true) {
    return mapEachChannel(image, [&](const Plane& plane) {
        return stretched(plane, together ? colourSamples(image) : plane, low, high, image.content.levels);
    });
}

}  // namespace

class StretchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void matchesTheSortedSamples() {
        cv::RNG random(3);
        for (const cv::Size size : awkwardSizes()) {
            for (const Format& format : everyPixelType(size.width, std::min(size.height, 40))) {
                const auto [low, high] = std::to_array<std::pair<double, double>>({{0, 100}, {0.5, 99.5}, {30, 31}})
                                             .at(random.uniform(0, 3));
                const bool together = random.uniform(0, 2) == 0;
                const std::string step =
                    std::format("stretch:low={},high={},channels={}", low, high, together ? "together" : "each");
                const Image image = scene(format);
                COMPARE_IMAGES(filtered(step, image), naiveStretch(image, low, high, together), Tolerance{}, step);
            }
        }
    }

    void reachesTheImagesOwnLevelsAndStopsThere() {
        for (const auto& [sample, levels] : {std::pair(Sample::U16, Levels{0, 4095}), {Sample::F32, {-1000, 3000}}}) {
            const Image image = rescaled(scene({101, 67}), sample, levels);
            const Image result = filtered("stretch", image);
            COMPARE_IMAGES(result, naiveStretch(image, 0.1, 99.9), Tolerance{}, "default");
            QCOMPARE(sortedValues(colourSamples(result)).back(), levels.white);
        }
    }

    void keepsWhatLiesBeyondOnRequest() {
        const Image image = makeImage(cv::Mat({1, 5}, {0.F, 0.25F, 0.5F, 0.75F, 1.F}));
        const Image expected = makeImage(cv::Mat({1, 5}, {-0.5F, 0.F, 0.5F, 1.F, 1.5F}));
        COMPARE_IMAGES(filtered("stretch:low=25,high=75,clamp=false", image), expected, kExact, "unclamped");
    }

    void wildAndMissingValuesDoNotMatter() {
        Image image = rescaled(scene({101, 67}), Sample::F32, {-0.002, 0.001});
        image.pixels.at<float>(1, 1) = -3.4e38F;
        image.pixels.at<float>(2, 2) = 1e20F;
        image.pixels.row(5).setTo(NAN);
        image.pixels.row(6).setTo(INFINITY);
        image.pixels.row(7).setTo(-INFINITY);
        image = makeImage(image.pixels, Levels{0, 1});
        COMPARE_IMAGES(filtered("stretch", image), naiveStretch(image, 0.1, 99.9), Tolerance{}, "wild");
        const Image none = makeImage(cv::Mat({1, 2}, {NAN, INFINITY}));
        COMPARE_IMAGES(filtered("stretch", none), none, kExact, "no finite sample");
    }

    void aConstantImageIsUnchanged() {
        for (const Format& format : everyPixelType(19, 3)) {
            const Image image = flat(format, 0.3 * fullScale(format.sample));
            COMPARE_IMAGES(filtered("stretch", image), image, kExact, "flat");
        }
    }

    void refusesPercentilesInTheWrongOrder() {
        QVERIFY_THROWS_EXCEPTION(UsageError, filtered("stretch:low=2,high=2", noise({2, 2})));
    }
};

WARPLIGHT_SUITE(StretchTest)

}  // namespace warplight::test

#include "stretch_test.moc"
