#include <algorithm>
#include <mutex>

#include <opencv2/core/utility.hpp>

#include "app/compare/clocks.h"
#include "app/compare/findings.h"
#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/files/write.h"
#include "app/image/thread_pool.h"
#include "app/text.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "tests/support/wrong_filters.h"

using namespace warplight;

namespace {

constexpr Effort kOnce{.least = 1, .most = 1, .seconds = 0};

Task taskOf(const Image& source, const Recipe& recipe) {
    return {source, recipe, test::isGpuRow() ? &gpu::devices().usable.front() : nullptr};
}

std::vector<double> placesOf(const Sweep& sweep) {
    std::vector<double> places(sweep.points.size());
    std::ranges::transform(sweep.points, places.begin(), &SweepPoint::x);
    return places;
}

}  // namespace

class ComparisonTest : public QObject {
    Q_OBJECT

    const ThreadLimit twoThreads_{2};

private Q_SLOTS:
    void initTestCase_data() { test::addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }
    void cleanup() { QCOMPARE(cv::getNumThreads(), 2); }

    void measuresEachStepThatRuns() {
        Recipe recipe = {parseStep("crop:width=20"), parseStep("median"), parseStep("rotate")};
        recipe[1].bypassed = true;
        const Image source = test::scene({40, 30, 3});
        const auto [figures, baseline, challenger] = measure(taskOf(source, recipe), {.least = 3, .most = 3});

        QCOMPARE(figures.steps.size(), 2);
        QCOMPARE(figures.steps[1].index, 2);
        QCOMPARE(figures.steps[0].bytes, (40 + 20) * 30 * 3);
        QCOMPARE(figures.steps[1].pixels, 20 * 30);
        QCOMPARE(figures.oneThread().runs, 3);
        QCOMPARE(figures.hasGpu(), test::isGpuRow());
        QCOMPARE(figures.kernels().median > 0, test::isGpuRow());
        QCOMPARE(figures.copySpeed.has_value(), test::isGpuRow());
        QVERIFY(figures.agrees() && figures.endToEnd.identical());
        const Image expected = test::onCpu("rotate", test::onCpu("crop:width=20", source));
        COMPARE_IMAGES(baseline, expected, kExact, "baseline");
        COMPARE_IMAGES(challenger, expected, kExact, "challenger");
    }

    void namesTheStepThatIsWrong() {
        const Task task = taskOf(test::flat({8, 5}, 100), {parseStep("crop"), test::stepThatThreadsBreak()});
        const Comparison figures = compareQuickly(task).figures;
        QVERIFY(!figures.agrees());
        QVERIFY(figures.steps[0].difference.identical());
        QCOMPARE(findingsOf(figures).front(),
                 "The results differ beyond tolerance: step 2 (wrong-threads) by 155 at (3, 2), where 1 is allowed. "
                 "End to end: up to 155 in 2.5% of pixels, PSNR 20 dB.");
    }

    void judgesEachStepOnTheSameInput() {
        if (!test::isGpuRow()) return;
        const Image source = test::flat({8, 5}, 100);
        const Step threshold = parseStep("threshold:value=100.5/255");
        const Comparison figures = compareQuickly(taskOf(source, {test::stepWhoseGpuAnswers(101), threshold})).figures;
        QVERIFY(figures.agrees());
        QCOMPARE(figures.steps[0].difference.largest, 1);
        QVERIFY(figures.steps[1].difference.identical());
        QCOMPARE(figures.endToEnd.largest, 255);
        QVERIFY(!compareQuickly(taskOf(source, {test::stepWhoseGpuAnswers(102)})).figures.agrees());
    }

    void reportsProgressAndStops() {
        const Task task = taskOf(test::scene({40, 30}), {parseStep("rotate"), parseStep("crop")});
        std::mutex mutex;
        std::vector<double> progress;
        measure(task, kOnce, {.onProgress = [&](double done) {
                    const std::scoped_lock lock(mutex);
                    progress.push_back(done);
                }});
        QVERIFY(progress.size() > 4 && std::ranges::is_sorted(progress));
        QCOMPARE(progress.back(), 1);

        std::stop_source stop;
        const Job stopped{stop.get_token(), [&](double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, measure(task, kOnce, stopped));
        QVERIFY_THROWS_EXCEPTION(Cancelled, sweep(task, "size", kOnce, stopped));
        QVERIFY_THROWS_EXCEPTION(Cancelled, measureWholeJob(task, kOnce, stopped));
    }

    void sweepsTheSizesThatTheRecipeAccepts() {
        const Sweep found = sweep(taskOf(test::scene({160, 120}), {parseStep("crop:x=50")}), "size", kOnce);
        QCOMPARE(placesOf(found), (std::vector<double>{3e3, 1e4, 160 * 120}));
        QCOMPARE(found.points.front().kernels.runs, test::isGpuRow() ? 1 : 0);
    }

    void sweepsAParameter() {
        const Task task = taskOf(test::scene({30, 20}), {parseStep("crop")});
        QCOMPARE(placesOf(sweep(task, "crop.x", kOnce)), (std::vector<double>{1, 3, 8, 22}));
        QCOMPARE(sweep(task, "1.X", kOnce).target, "crop.x");
    }

    void listsWhatCanBeSwept() {
        const Recipe recipe = {parseStep("gaussian"), parseStep("median"), parseStep("gaussian")};
        QCOMPARE(join(sweepTargets(recipe), " "), "size 1.sigma median.radius 3.sigma");
        for (const char* target : {"gaussian.sigma", "1.border", "4.sigma", "sigma", ""})
            QVERIFY_THROWS_EXCEPTION(UsageError, checkSweepTarget(recipe, target));
        QVERIFY_THROWS_EXCEPTION(UsageError, checkSweepTarget({}, "size"));
    }

    void timesTheWholeJobAndLeavesTheFolderAlone() {
        const test::Scratch folder;
        Task task = taskOf(test::scene({40, 30, 3}), {parseStep("rotate")});
        QCOMPARE(measureWholeJob(task, kOnce).readAs, "JPEG");

        task.file = folder / "in.png";
        writeDocument({{{task.source}}}, task.file);
        const QByteArray before = test::contentsOf(task.file);
        const WholeJob job = measureWholeJob(task, kOnce);
        QCOMPARE(job.writtenAs, "PNG");
        QCOMPARE(job.scaling.size(), 2);
        QCOMPARE(job.transfers.median > 0, test::isGpuRow());
        QVERIFY(job.reading.median > 0 && job.writing.median > 0 && job.measuredSpeedUp() > 0);
        QVERIFY(job.prediction().predicted < job.prediction().ceiling);
        QCOMPARE(folder.names(), {"in.png"});
        QCOMPARE(test::contentsOf(task.file), before);
    }
};

WARPLIGHT_SUITE(ComparisonTest)
#include "comparison_test.moc"
