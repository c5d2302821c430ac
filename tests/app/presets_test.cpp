#include "app/engine/presets.h"

#include <QDir>

#include <opencv2/imgproc.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/files/read.h"
#include "app/files/write.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace warplight::test {
namespace {

cv::Mat applied(std::string_view preset, const cv::Mat& pixels) {
    return runOnCpu(findPreset(preset).recipe(), makeImage(pixels)).pixels;
}

cv::Mat_<float> withNoise(const cv::Mat_<float>& clean, double deviation) {
    cv::Mat_<float> noisy(clean.size());
    cv::RNG(1).fill(noisy, cv::RNG::NORMAL, 0, deviation);
    return noisy += clean;
}

/// 128x128, with one value on the left and another on the right.
cv::Mat_<float> halves(float left, float right) {
    cv::Mat_<float> pixels(128, 128, left);
    pixels.colRange(64, 128) = right;
    return pixels;
}

double meanOf(const cv::Mat& pixels) { return cv::mean(pixels)[0]; }

double deviationOf(const cv::Mat& pixels) {
    cv::Scalar deviation;
    cv::meanStdDev(pixels, cv::noArray(), deviation);
    return deviation[0];
}

}  // namespace

class PresetsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachFileIsListedAndRunsOnEveryPixelType() {
        QCOMPARE(QDir(":/presets").entryList().size(), std::ssize(presets()));
        for (const Preset& preset : presets())
            for (const Format& format : everyPixelType(33, 17))
                QCOMPARE(runOnCpu(preset.recipe(), scene(format)).pixels.size(), cv::Size(33, 17));
    }

    void aShadedPageBecomesBlackOnWhite() {
        cv::Mat_<float> light(200, 600);
        for (int x = 0; x < light.cols; ++x) light.col(x) = 110 + 0.2 * x;
        cv::Mat_<std::uint8_t> ink = cv::Mat_<std::uint8_t>::zeros(light.size());
        for (int x = 10; x < light.cols; x += 20) ink(cv::Rect(x, 20, 3, 160)) = 255;
        cv::subtract(light, light * 0.8, light, ink);

        const cv::Mat page = applied("scan", cv::Mat_<std::uint8_t>(withNoise(light, 2)));
        QCOMPARE_GT(cv::mean(page, ~ink)[0], 254.5);
        QCOMPARE_LT(cv::mean(page, ink)[0], 10);
    }

    void aFaintMicrographFillsItsRangeWithoutItsHotPixels() {
        cv::Mat_<std::uint16_t> faint = withNoise(halves(300, 400), 2);
        for (int y = 5; y < faint.rows; y += 10) faint(y, 20) = 4095;
        const cv::Mat result = applied("micrograph", faint);
        QCOMPARE_GT(meanOf(result.colRange(100, 128)) - meanOf(result.colRange(0, 28)), 3000);
        QCOMPARE_LT(result.at<std::uint16_t>(55, 20), 1000);
    }

    void anXRayShowsDetailInItsDenseAndThinParts() {
        cv::Mat_<float> body = halves(500, 3500);
        for (int y = 0; y < body.rows; y += 8) body.rowRange(y, y + 4) += 60;
        cv::Mat large;
        cv::resize(withNoise(body, 10), large, {}, 4, 4);
        const cv::Mat result = applied("x-ray", cv::Mat_<std::uint16_t>(large));
        for (const cv::Range part : {cv::Range(0, 200), cv::Range(312, 512)})
            QCOMPARE_GT(deviationOf(result.colRange(part)), 2.5 * deviationOf(large.colRange(part)));
    }

    void aWebPictureFitsAScreenInBytes() {
        QCOMPARE(outputShape(findPreset("web").recipe(), {{4000, 6000, 3, Sample::U16}, {0, 65535}}).format,
                 (Format{1280, 1920, 3, Sample::U8}));
        const cv::Mat result = applied("web", cv::Mat_<std::uint8_t>(halves(100, 150)));
        QCOMPARE_GT(meanOf(result.col(64)) - meanOf(result.col(63)), 55);
    }

    void denoisingKeepsTheEdge() {
        const cv::Mat result = applied("denoise", cv::Mat_<std::uint8_t>(withNoise(halves(80, 170), 6)));
        QCOMPARE_LT(deviationOf(result.colRange(0, 60)), 2.5);
        QCOMPARE_GT(meanOf(result.col(64)) - meanOf(result.col(63)), 85);
    }

    void edgesAreWhiteAndNoiseIsNot() {
        const cv::Mat result = applied("edges", cv::Mat_<std::uint8_t>(withNoise(halves(110, 140), 2)));
        QCOMPARE_GT(meanOf(result.colRange(63, 65)), 200);
        QCOMPARE_LT(meanOf(result.colRange(0, 55)), 8);
    }

    void theCommandLineMixesPresetsAndStepsInOrder() {
        const Scratch folder;
        const Image source = scene({40, 30});
        writeDocument({.pages = {{source}}}, folder / "in.png");
        const ProgramResult result = runWarplight({"apply", folder / "in.png", folder / "out.png", "--backend", "cpu",
                                                   "-f", "rotate:angle=90", "--preset", "edges", "-f", "invert"});
        QCOMPARE(result.exitCode, 0);
        const Image edges = runOnCpu(findPreset("edges").recipe(), runOnCpu(parseStep("rotate:angle=90"), source));
        COMPARE_IMAGES(readDocument(folder / "out.png").pages.front().image, runOnCpu(parseStep("invert"), edges),
                       kExact, "mixed");

        const ProgramResult unknown =
            runWarplight({"apply", folder / "in.png", folder / "other.png", "--preset", "sepia"});
        QCOMPARE(unknown.exitCode, 2);
        QVERIFY(unknown.errors.contains("'sepia'") && unknown.errors.contains("micrograph"));
    }
};

WARPLIGHT_SUITE(PresetsTest)

}  // namespace warplight::test

#include "presets_test.moc"
