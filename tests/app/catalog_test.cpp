// What holds for every filter of the catalog, on each back end.

#include "app/filters/catalog.h"

#include <limits>

#include <opencv2/core.hpp>

#include "app/engine/step_text.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/steps.h"

namespace warplight::test {
namespace {

Image filteredByRow(const Image& source) { return filtered(formatStep(typicalStep(filterOfRow())), source); }

Alpha alphaRuleOfRow() {
    const Filter& filter = filterOfRow();
    return filter.blurs != nullptr && filter.blurs(typicalStep(filter).values) ? Alpha::Weight : filter.alpha;
}

cv::Mat channelOf(const Image& image, int channel) {
    cv::Mat plane;
    cv::extractChannel(image.pixels, plane, channel);
    plane.convertTo(plane, CV_32F, 1 / fullScale(image.format().sample));
    return plane;
}

bool within(const Range& inner, const Range& outer) { return outer.least <= inner.least && inner.most <= outer.most; }

}  // namespace

class CatalogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void declarationIsComplete_data() { addFilterRows(); }
    void declarationIsComplete() {
        const Filter& filter = filterOfRow();
        QCOMPARE(std::ranges::count(catalog(), filter.id, &Filter::id), 1);
        QVERIFY(!filter.title.empty() && !filter.help.empty());
        QVERIFY(isGpuRow() ? filter.onGpu != nullptr : filter.onCpu != nullptr);
        for (const Parameter& parameter : filter.parameters) {
            QVERIFY(!helpOf(parameter).empty());
            const auto* number = std::get_if<Number>(&parameter);
            if (number == nullptr) continue;
            const Range slider = number->slider.value_or(number->range);
            QVERIFY(within(slider, number->range));
            QVERIFY(number->initial ? within({*number->initial, *number->initial}, slider) : !number->word.empty());
        }

        const Tolerance& own = filter.tolerance;
        const Tolerance usual;
        const bool wider =
            own.u8 > usual.u8 || own.u16 > usual.u16 || own.f32 > usual.f32 || own.outliers > usual.outliers;
        QVERIFY2(!wider || !own.reason.empty(), "a tolerance above the default needs a reason");
    }

    void constantImageStaysUniform_data() { addFilterRows(); }
    void constantImageStaysUniform() {
        const Filter& filter = filterOfRow();
        if (filter.id == "integral") return;  // It is a ramp.
        for (const Format& format : everyPixelType(45, 23)) {
            for (const double share : {0., 0.4, 1.}) {
                const double value = share * fullScale(format.sample);
                const Image result = filteredByRow(flat(format, value));
                const double corner = channelOf(result, 0).at<float>(0, 0) * fullScale(result.format().sample);
                const bool isBlur = alphaRuleOfRow() == Alpha::Weight;
                QVERIFY(std::isfinite(corner));
                COMPARE_IMAGES(result, flat(result.format(), isBlur ? value : corner), (Tolerance{.u8 = 0, .u16 = 0}),
                               "at " + std::to_string(value));
            }
        }
    }

    void alphaFollowsTheDeclaredRule_data() { addFilterRows(); }
    void alphaFollowsTheDeclaredRule() {
        const Alpha rule = alphaRuleOfRow();
        for (const Format& format : everyPixelType(48, 40)) {
            if (!format.hasAlpha()) continue;
            const cv::Mat square = cv::Mat::zeros(format.height, format.width, allocatePixels(format).type());
            square({13, 11, 21, 17}).setTo(cv::Scalar::all(fullScale(format.sample)));
            const Image source = rule == Alpha::Weight ? makeImage(square) : scene(format);
            const Image result = filteredByRow(source);
            QVERIFY(result.format().hasAlpha());
            const cv::Mat alpha = channelOf(result, result.format().channels - 1);
            if (rule == Alpha::Keep)
                QCOMPARE(cv::norm(alpha, channelOf(source, format.channels - 1), cv::NORM_INF), 0.);
            if (rule != Alpha::Weight) continue;
            const cv::Mat visible = alpha > 0.02;
            QVERIFY(cv::countNonZero(visible) > 0);
            QVERIFY2(cv::norm(channelOf(result, 0) - 1, cv::NORM_INF, visible) < 1e-4,
                     ("the white square has a fringe in " + describe(format)).c_str());
        }
    }

    void nonFiniteSamplesStayWhereTheyAre_data() { addFilterRows(); }
    void nonFiniteSamplesStayWhereTheyAre() {
        constexpr float kInfinity = std::numeric_limits<float>::infinity();
        if (filterOfRow().family == Family::Geometry)
            return;  // Pixels move or change type; their own tests follow them.
        for (int channels = 1; channels <= 4; ++channels) {
            cv::Mat pixels = scene({61, 37, channels, Sample::F32}).pixels;
            *pixels.ptr<float>(0, 0) = kInfinity;
            *pixels.ptr<float>(17, 30) = std::numeric_limits<float>::quiet_NaN();
            *pixels.ptr<float>(36, 59) = -kInfinity;
            const cv::Mat result = filteredByRow(makeImage(pixels)).pixels;
            QCOMPARE(*result.ptr<float>(0, 0), kInfinity);
            QVERIFY(std::isnan(*result.ptr<float>(17, 30)));
            QCOMPARE(*result.ptr<float>(36, 59), -kInfinity);
            const cv::Mat_<float> samples = result.reshape(1);
            QCOMPARE(std::count_if(samples.begin(), samples.end(), [](float one) { return !std::isfinite(one); }), 3);
        }
    }
};

WARPLIGHT_SUITE(CatalogTest)

}  // namespace warplight::test

#include "catalog_test.moc"
