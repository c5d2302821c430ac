#include <QSvgRenderer>
#include <array>
#include <cmath>
#include <random>

#include "app/files/atomic_file.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "ui/window/chart/chart_file.h"
#include "ui/window/chart/chart_painter.h"
#include "ui/window/chart/chart_view.h"

using namespace warplight;
using namespace warplight::ui;

namespace {

Chart stack() {
    return {.kind = Chart::Kind::StackedBars,
            .title = "A <b> & c",
            .y = {.format = [](double value) { return QString("%1 s").arg(value); }},
            .categories = {"first", "second"},
            .series = {{"Long", Ink::Orange, {{0, 100}, {1, 25}}}, {"Short", Ink::Blue, {{1, 1e-6}}}}};
}

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    return count;
}

}  // namespace

class ChartTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void choosesRoundTicks() {
        QCOMPARE(Ruler({}, {7, 93}, 5).ticks(), (std::vector<double>{0, 20, 40, 60, 80}));
        QCOMPARE(Ruler({.logarithmic = true}, {1, 20}, 6).ticks(), (std::vector<double>{1, 2, 5, 10, 20}));
        const Ruler wide({.logarithmic = true}, {1, 1e4}, 5);
        QCOMPARE(wide.ticks(), (std::vector<double>{1, 10, 100, 1e3, 1e4}));
        QCOMPARE(wide.shareOf(100), 0.5);
    }

    void hasTicksForAnyRange() {
        std::mt19937 random(3);
        std::uniform_real_distribution<double> exponent(-8, 8);
        for (int trial = 0; trial < 500; ++trial) {
            const double least = std::pow(10., exponent(random));
            const double most = least * (1 + std::pow(10., exponent(random) / 2));
            const Ruler ruler({.logarithmic = trial % 2 == 0}, {least, most}, 6);
            QVERIFY2(ruler.ticks().size() >= 2 && ruler.ticks().size() <= 7, qPrintable(QString::number(trial)));
            QVERIFY(ruler.shareOf(least) < ruler.shareOf(most));
        }
    }

    void drawsBarsToScaleButNeverToNothing() {
        const Chart chart = stack();
        const ChartLayout layout(chart, {}, {0, 0, 600, 200});
        QCOMPARE(layout.bars[0].box.width(), 4 * layout.bars[1].box.width());
        QCOMPARE(layout.bars[2].box.left(), layout.bars[1].box.right());
        QVERIFY(layout.bars[2].box.width() >= 2);
        QCOMPARE(layout.bars[2].label, "25 s");
    }

    void showsValuesOnHover() {
        ChartView view;
        view.setChart({.x = {.title = "Size"}, .series = {{"CPU", Ink::Orange, {{0, 5}, {10, 7, 6, 9}}}}});
        view.resize(400, 200);
        view.show();
        QVERIFY(QTest::qWaitForWindowExposed(&view));
        const QImage plain = view.grab().toImage();
        QTest::mouseMove(view.windowHandle(), {350, 80});
        QCOMPARE(view.hoverText(), "Size: 10\nCPU: 7 (6 to 9)");
        QVERIFY(view.grab().toImage() != plain);

        view.setChart(stack());
        QTest::mouseMove(view.windowHandle(), {100, 160});
        QCOMPARE(view.hoverText(), "second\nLong: 25 s\nShort: 1e-06 s");
    }

    void drawsWhatItCanOfOddData() {
        for (const bool logarithmic : {false, true}) {
            for (const double odd : {0., -3., std::nan(""), HUGE_VAL}) {
                ChartView view;
                view.setChart({.x = {.logarithmic = logarithmic},
                               .y = {.logarithmic = logarithmic},
                               .series = {{"", Ink::Green, {{odd, odd}}}, {"", Ink::Blue, {}}}});
                QVERIFY(pixelsOf(view.grab().toImage(), colourOf(Ink::Green, theme())) > 0);
            }
        }
    }

    void savesPngAndSvgInEitherTheme() {
        const test::Scratch folder;
        const std::array charts = {stack()};
        for (const bool dark : {false, true}) {
            saveCharts(charts, folder / "c.png", {{300, 200}, dark, true});
            const QImage png((folder / "c.png").c_str());
            QCOMPARE(png.size(), QSize(600, 400));
            QCOMPARE(png.pixelColor(0, 0).lightness() < 128, dark);
            QVERIFY(pixelsOf(png, colourOf(Ink::Orange, themeOf(dark))) > 10'000);
        }
        saveCharts(charts, folder / "c.SVG");
        const QByteArray svg = test::contentsOf(folder / "c.SVG");
        QVERIFY(QSvgRenderer(svg).isValid() && svg.contains("A &lt;b&gt; &amp; c"));
        QVERIFY_THROWS_EXCEPTION(FileExists, saveCharts(charts, folder / "c.png"));
    }
};

WARPLIGHT_SUITE(ChartTest)
#include "chart_test.moc"
