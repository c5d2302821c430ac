#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <array>
#include <cmath>
#include <limits>
#include <random>

#include "app/compare/findings.h"
#include "app/compare/reports.h"
#include "app/compare/units.h"
#include "app/engine/step_text.h"
#include "tests/support/images.h"
#include "tests/support/suite.h"

using namespace warplight;

namespace {

Timing once(double seconds) { return {seconds, seconds, seconds, 1}; }

Task taskOn(const std::filesystem::path& file) {
    return {test::flat({2000, 1000}, 7), {parseStep("crop:x=1,y=2")}, nullptr, "none is fitted", file};
}

/// Two megapixels, in 40 ms on one thread and 10 ms on eight.
Comparison onCpuOnly() {
    return {.threads = 8,
            .steps = {{.text = "crop:x=1,y=2",
                       .pixels = 2'000'000,
                       .bytes = 4'000'000,
                       .oneThread = once(0.040),
                       .allThreads = {0.010, 0.009, 0.011, 5},
                       .difference = {.pixels = 1}}},
            .endToEnd = {.pixels = 1}};
}

Comparison withGpu(double kernels, double eachTransfer) {
    Comparison comparison = onCpuOnly();
    comparison.steps.front().kernels = once(kernels);
    comparison.transfers = {once(eachTransfer), once(eachTransfer)};
    comparison.copySpeed = 1e11;
    return comparison;
}

QJsonObject jsonOf(const Report& report) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(toJson(report))).object();
}

}  // namespace

class CompareArithmeticTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesMedianAndQuartiles() {
        const Timing odd = summarize({5, 1, 1000, 2, 3});
        QCOMPARE((std::array{odd.low, odd.median, odd.high}), (std::array{2., 3., 5.}));
        const Timing even = summarize({4, 1, 3, 2});
        QCOMPARE((std::array{even.low, even.median, even.high}), (std::array{1.75, 2.5, 3.25}));
        QCOMPARE(even.runs, 4);
        QCOMPARE(summarize({7}).median, 7);
    }

    void leavesOutTheWarmUp() {
        int calls = 0;
        const auto run = [&] { return calls++ == 0 ? 100. : calls; };
        const Timing timing = repeat({.least = 3, .most = 9, .seconds = 0}, run);
        QCOMPARE(timing.runs, 3);
        QCOMPARE(timing.median, 3);
        QCOMPARE(repeat({.least = 1, .most = 9, .seconds = 1000}, run).runs, 9);
    }

    void runsSlowWorkOnceIfAllowed() {
        int calls = 0;
        QCOMPARE(repeat({.least = 0, .most = 9, .seconds = 1}, [&] { return 5. + calls++; }).median, 5);
        QCOMPARE(calls, 1);
    }

    void findsTheCrossoverOfPowerLaws() {
        std::mt19937 random(6);
        std::uniform_real_distribution<double> exponent(0.1, 5.9);
        for (int trial = 0; trial < 100; ++trial) {
            const double crossover = std::pow(10., exponent(random));
            std::vector<Heat> heats;
            for (const double x : {1., 1e2, 1e3, 1e6}) heats.push_back({x, x / crossover, std::sqrt(x / crossover)});
            const Lead lead = findLead(heats);
            QVERIFY(lead.challenger);
            QVERIFY(std::abs(lead.since.value() / crossover - 1) < 1e-9);
        }
    }

    void noiseDecidesNoLead() {
        QVERIFY(findLead(std::vector<Heat>{{1, 100, 102}, {10, 103, 100}}).tie);
        const Lead steady = findLead(std::vector<Heat>{{1, 2, 1}, {10, 100, 102}, {100, 2, 1}});
        QVERIFY(steady.challenger && !steady.since && !steady.tie);
        int calls = 0;
        QCOMPARE(repeat({.least = 0, .most = 1, .seconds = 0.02}, [&] { return calls++ == 0 ? 0.3 : 0.03; }).median,
                 0.03);
    }

    void marksOnlyTheLastChangeOfLead() {
        const Lead flicker = findLead(std::vector<Heat>{{1, 2, 1}, {10, 1, 2}, {1000, 2, 1}, {2000, 3, 1}});
        QCOMPARE(flicker.since.value(), 100.);
        QCOMPARE(flicker.changes, 2);
        const Lead lost = findLead(std::vector<Heat>{{-4, 2, 1}, {8, 1, 2}});
        QVERIFY(!lost.challenger);
        QCOMPARE(lost.since.value(), 2.);
        const Lead never = findLead(std::vector<Heat>{{1, 1, 2}, {2, 2, 2}});
        QVERIFY(!never.challenger && !never.since);
    }

    void appliesAmdahlsLaw() {
        const Amdahl law = applyAmdahl({.untouched = 40, .before = 60, .after = 5, .added = 10});
        QCOMPARE(law.share, 0.6);
        QCOMPARE(law.partSpeedUp, 4.);
        QCOMPARE(law.predicted, 1 / (0.4 + 0.6 / 4));
        QCOMPARE(law.ceiling, 2.);
    }

    void fitsTheSerialFraction() {
        QCOMPARE(fitSerialFraction(std::vector<ThreadTime>{{1, 100}, {2, 55}, {4, 32.5}, {10, 19}}).value(), 0.1);
        QCOMPARE(fitSerialFraction(std::vector<ThreadTime>{{1, 1}, {2, 3}}).value(), 1.);
        QCOMPARE(fitSerialFraction(std::vector<ThreadTime>{{1, 1}, {2, 0.1}}).value(), 0.);
        QVERIFY(!fitSerialFraction(std::vector<ThreadTime>{{1, 1}}));
        QCOMPARE(speedUpOn(10, 0.1), 100. / 19);
    }

    void measuresADifference() {
        const Image expected = test::flat({10, 10}, 100);
        const Image actual{expected.pixels.clone(), expected.content};
        *cv::Mat(actual.pixels).ptr(4, 7) = 110;
        const Difference difference = measureDifference(expected, actual);
        QCOMPARE(difference.where, cv::Point(7, 4));
        QVERIFY(!difference.tolerable);
        QCOMPARE(summaryOf(difference),
                 "up to 10 in 1% of pixels, PSNR 48 dB");  // 20 log 255, as the mean square is 1.
        QCOMPARE(summaryOf(measureDifference(expected, expected)), "identical");
    }

    void writesFiguresForPeople() {
        QCOMPARE(formatSeconds(35.04e-6), "35 µs");
        QCOMPARE(formatSeconds(0.9996e-3), "1 ms");
        QCOMPARE(formatSeconds(1234), "1,230 s");
        QCOMPARE(formatRatio(1.034), "1.03×");
        QCOMPARE(formatRatio(8.44), "8.4×");
        QCOMPARE(formatShare(0.9999), "99.9%");
        QCOMPARE(formatShare(3e-5), "0.003%");
        QCOMPARE(formatPixels(24e6), "24 Mpx");
        QCOMPARE(formatSample(65535), "65,535");
        QCOMPARE(formatFigure(std::numeric_limits<double>::infinity()), "∞");
    }

    void namesBothSpeedUps() {
        const QJsonObject json = jsonOf(reportOf(taskOn("a.png"), withGpu(0.0001, 0.00095)));
        QCOMPARE(json["summary"]["speedup_kernels_alone"].toDouble(), 100.);
        QCOMPARE(json["summary"]["speedup_with_transfers"].toDouble(), 5.);
        QCOMPARE(json["steps"][0]["gpu_megapixels_per_second"].toDouble(), 20'000.);
        QCOMPARE(json["steps"][0]["share_of_copy_speed"].toDouble(), 0.4);
    }

    void saysWhenTheCpuWins() {
        QVERIFY(speedOf(withGpu(0.001, 0.001)).starts_with("The GPU wins"));
        QVERIFY(speedOf(withGpu(0.002, 0.009)).starts_with("The CPU wins: it is 2× as fast"));
        Comparison small = withGpu(0.001, 0.001);
        small.steps.front().oneThread = once(0.0015);
        QVERIFY(speedOf(small).starts_with("The CPU wins: it is 2× as fast on one thread"));
        const Sweep sweep{"size", 8, true, {{1e3, once(1), once(4), once(2)}, {1e5, once(4), once(5), once(2)}}};
        QCOMPARE(findingsOf(sweep)[0], "With transfers, the CPU wins at every size tried, from 1 kpx to 100 kpx.");
        QVERIFY(findingsOf(sweep)[1].starts_with("For the kernels alone, the GPU wins from about 10 kpx upward"));
    }

    void showsNoGpuFigureWithoutAGpu() {
        const Report report = reportOf(taskOn("a.png"), onCpuOnly());
        QCOMPARE(sheetsOf(report).front().parts[0][0],
                 (std::vector<std::string>{"1 crop:x=1,y=2", "40 ms", "10 ms ±10%", "4×", "200", "identical"}));
        QString exported = QString::fromStdString(toJson(report) + toCsv(report));
        exported.remove("why_no_gpu").remove("No GPU took part: none is fitted.");
        for (const char* word : {"gpu", "kernel", "transfer", "cuda"})
            QVERIFY2(!exported.contains(word, Qt::CaseInsensitive), word);
    }

    void keepsAFileNameText() {
        const Report report = reportOf(taskOn("=1+1,\"x\"\xff.png"), onCpuOnly());
        QVERIFY(toCsv(report).contains("\"'=1+1,\"\"x\"\""));
        QVERIFY(jsonOf(report)["setting"].toObject()["file"].toString().startsWith("=1+1,\"x\""));
    }

    void writesARectangleOfCsv() {
        Task task = taskOn("a.png");
        task.recipe = {parseStep("rotate")};
        const WholeJob job{.reading = once(3),
                           .writing = once(1),
                           .baselineFiltering = once(6),
                           .challengerFiltering = once(4),
                           .baselineWhole = once(10),
                           .challengerWhole = once(8),
                           .scaling = {{1, 6}, {2, 4}}};
        const QStringList lines = QString::fromStdString(toCsv(reportOf(task, job))).trimmed().split('\n');
        const QStringList keys = lines.front().split(',');
        QCOMPARE(lines.size(), 1 + 4 + 2);
        for (const QString& line : lines.mid(1)) {
            QCOMPARE(line.split(',').size(), keys.size());
            QCOMPARE(line.split(',')[keys.indexOf("ceiling")], "2.5");
            QVERIFY(!line.split(',')[keys.indexOf("opencv")].isEmpty());
        }
    }
};

WARPLIGHT_SUITE(CompareArithmeticTest)
#include "compare_arithmetic_test.moc"
