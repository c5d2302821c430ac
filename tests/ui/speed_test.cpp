#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSignalSpy>
#include <QTabBar>
#include <QToolButton>

#include <opencv2/core/utility.hpp>

#include "app/compare/clocks.h"
#include "app/engine/step_text.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "tests/support/wrong_filters.h"
#include "ui/window/chart/chart_view.h"
#include "ui/window/speed/race.h"
#include "ui/window/speed/speed_panel.h"
#include "ui/window/speed/speed_summary.h"
#include "ui/window/speed/study_page.h"

using namespace warplight;
using namespace warplight::ui;
using Study = SpeedPanel::Study;

namespace {

constexpr int kPatience = 60'000;

Task taskOf(const Recipe& recipe) {
    static const Image kSource = test::flat({24, 16}, 100);
    return {kSource, recipe, test::isGpuRow() ? &gpu::devices().usable.front() : nullptr, "a test"};
}

std::atomic<int> endlessRuns = 0;

/// Runs until it is stopped.
Step endlessStep() {
    static const Filter kFilter{.id = "endless", .onCpu = [](const CpuCall& call) {
                                    ++endlessRuns;
                                    for (;; QTest::qSleep(1)) call.job.throwIfStopped();
                                }};
    return Step(kFilter);
}

QString textsIn(const QWidget& widget) {
    QString texts;
    for (const QLabel* label : widget.findChildren<QLabel*>())
        if (label->isVisibleTo(&widget)) texts += label->text() + "\n";
    return texts;
}

void choose(SpeedPanel& panel, Study study) {
    auto* tabs = panel.findChild<QTabBar*>();
    QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(static_cast<int>(study)).center());
}

void pressRun(SpeedPanel& panel) { QTest::mouseClick(panel.findChild<QPushButton*>("run"), Qt::LeftButton); }

bool becomesIdle(SpeedPanel& panel) { return QSignalSpy(&panel, &SpeedPanel::busyChanged).wait(kPatience); }

}  // namespace

class SpeedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { test::addBackendRows(); }
    void initTestCase() { cv::setNumThreads(2); }
    void cleanupTestCase() { cv::setNumThreads(-1); }
    void init() { REQUIRE_BACKEND(); }

    void summaryNamesItsSpeedUps() {
        SpeedSummary summary;
        summary.showComparison(compareQuickly(taskOf({parseStep("rotate")})).figures);
        const QString texts = textsIn(summary);
        QCOMPARE(texts.contains("kernels alone") && texts.contains("with transfers"), test::isGpuRow());
        QCOMPARE(summary.findChild<ChartView*>()->chart().series.size(), test::isGpuRow() ? 4 : 2);
        QVERIFY(test::isGpuRow() || !texts.contains("GPU"));
        QCOMPARE(summary.findChild<QToolButton*>("badge")->text(), "Identical");
    }

    void staleFiguresLookStale() {
        SpeedSummary summary;
        const Comparison comparison = compareQuickly(taskOf({parseStep("rotate")})).figures;
        summary.showComparison(comparison);
        summary.resize(320, 180);
        const auto bars = [&] { return summary.grab().copy(0, 40, 320, 60).toImage(); };
        const QImage fresh = bars();
        summary.markStale();
        QVERIFY(bars() != fresh);
        QVERIFY(textsIn(summary).contains("Out of date"));
        summary.showComparison(comparison);
        QCOMPARE(bars(), fresh);
    }

    void badgeReportsAWrongBackEndAndShowsWhere() {
        SpeedSummary summary;
        auto* badge = summary.findChild<QToolButton*>("badge");
        const QSignalSpy requests(&summary, &SpeedSummary::differenceRequested);
        summary.showComparison(compareQuickly(taskOf({test::stepThatThreadsBreak()})).figures);
        QCOMPARE(badge->text(), "Step 1 is beyond its tolerance\nUp to 155 in 0.26% of pixels, PSNR 30 dB");
        QCOMPARE(badge->property("role"), "bad");
        QTest::mouseClick(badge, Qt::LeftButton);
        QCOMPARE(requests.value(0).value(0), QPoint(3, 2));
        if (!test::isGpuRow()) return;

        summary.showComparison(compareQuickly(taskOf({test::stepWhoseGpuAnswers(101)})).figures);
        QCOMPARE(badge->text(), "Up to 1 in 100% of pixels, PSNR 48 dB");
        summary.showComparison(compareQuickly(taskOf({test::stepWhoseGpuAnswers(102)})).figures);
        QCOMPARE(badge->property("role"), "bad");
    }

    void measuresGoesStaleAndExports() {
        SpeedPanel panel;
        panel.setTask(taskOf({parseStep("rotate")}));
        pressRun(panel);
        QVERIFY(becomesIdle(panel));
        QVERIFY(textsIn(panel).contains("1 rotate"));
        QCOMPARE(textsIn(panel).contains("Of copy"), test::isGpuRow());

        const test::Scratch folder;
        for (const char* name : {"m.csv", "m.json", "m.svg"}) {
            panel.exportTo(folder / name, false);
            QVERIFY2(test::contentsOf(folder / name).contains(cv::getVersionString().c_str()), name);
        }
        panel.setTask(taskOf({parseStep("rotate")}));
        QVERIFY(!panel.page().isStale());
        panel.setTask(taskOf({parseStep("crop")}));
        QVERIFY(panel.page().isStale() && textsIn(panel).contains("Out of date"));
    }

    void sweepsTheChosenParameter() {
        SpeedPanel panel;
        panel.setTask(taskOf({parseStep("crop")}));
        choose(panel, Study::Sweep);
        QTest::keyClick(panel.findChild<QComboBox*>("targets"), Qt::Key_Down);
        QVERIFY(becomesIdle(panel));
        const Chart& chart = panel.page().findChild<ChartView*>()->chart();
        QCOMPARE(chart.x.title, "crop.x");
        QVERIFY(chart.x.logarithmic && chart.y.logarithmic);
        QCOMPARE(chart.series.size(), test::isGpuRow() ? 3 : 2);
    }

    void showsAmdahlBesideTheScaling() {
        SpeedPanel panel;
        panel.setTask(taskOf({parseStep("rotate")}));
        const QSignalSpy shown(&panel, &SpeedPanel::showRequested);
        panel.studyActions()[static_cast<int>(Study::Amdahl)]->trigger();
        QVERIFY(becomesIdle(panel));
        QCOMPARE(shown.size(), 1);
        QCOMPARE(panel.page().findChildren<ChartView*>().size(), 2);
        QVERIFY(textsIn(panel).contains("of this job") && textsIn(panel).contains("serial"));
    }

    void racesAtOneStatedFactor() {
        QCOMPARE(slowdownFor(0.012), 200);
        QCOMPARE(slowdownFor(30), 1);

        SpeedPanel panel;
        panel.setTask(taskOf({parseStep("crop:width=20")}));
        choose(panel, Study::Race);
        pressRun(panel);
        QVERIFY(becomesIdle(panel));
        auto* view = panel.page().findChild<RaceView*>();
        QVERIFY(textsIn(panel).contains("Both are slowed"));

        Race race = view->race();
        QCOMPARE(race.lanes[1].result.size(), QSize(20, 16));
        QCOMPARE(race.lanes[1].result.pixelColor(0, 0), QColor(100, 100, 100));
        race.lanes[0].seconds = 4;
        race.lanes[1].seconds = 1;
        race.slowdown = 10;
        view->play(race);
        QTRY_VERIFY(view->progressOf(0) > 0);
        QCOMPARE(view->progressOf(1), 4 * view->progressOf(0));
    }

    void listsDevicesAndLetsTheUserPick() {
        SpeedPanel panel;
        panel.setDisplay("Some renderer", "it is another card's");
        choose(panel, Study::Devices);
        QVERIFY(becomesIdle(panel));
        QVERIFY(textsIn(panel).contains("Some renderer") && textsIn(panel).contains("it is another card's"));
        if (!test::isGpuRow()) return;

        const QSignalSpy chosen(&panel, &SpeedPanel::deviceChosen);
        QTest::keyClick(panel.findChild<QComboBox*>("devices"), Qt::Key_Down);
        QCOMPARE(chosen.value(0).value(0), gpu::devices().usable.front().index);
    }

    void stopsForCancelAnEditABatchAndClosing() {
        const std::vector<std::function<void(SpeedPanel&)>> interruptions = {
            pressRun, [](SpeedPanel& panel) { panel.setTask(taskOf({})); },
            [](SpeedPanel& panel) { panel.setBlocked("A batch is running"); }};
        for (const auto& interrupt : interruptions) {
            SpeedPanel panel;
            panel.setTask(taskOf({endlessStep()}));
            const int runsBefore = endlessRuns;
            pressRun(panel);
            QTRY_VERIFY(endlessRuns > runsBefore);
            interrupt(panel);
            QVERIFY(becomesIdle(panel));
            QVERIFY(!panel.page().exhibit() && !textsIn(panel).contains("cancelled"));
            pressRun(panel);  // So that closing the panel has a run to stop.
        }
    }

    void saysWhyItCannotRun() {
        SpeedPanel panel;
        panel.setTask(taskOf({}));
        QVERIFY(textsIn(panel).contains("Add a filter first"));
        QVERIFY(!panel.findChild<QPushButton*>("run")->isEnabled());
        panel.setTask(taskOf({parseStep("crop:x=99")}));
        pressRun(panel);
        QVERIFY(becomesIdle(panel));
        QVERIFY(textsIn(panel).contains("lies outside"));
    }
};

WARPLIGHT_SUITE(SpeedTest)
#include "speed_test.moc"
