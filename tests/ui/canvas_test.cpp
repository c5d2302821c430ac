#include <QColorSpace>
#include <QDockWidget>
#include <QLabel>
#include <QToolButton>

#include <opencv2/core.hpp>

#include "tests/ui/driver.h"
#include "ui/window/speed/speed_summary.h"

namespace warplight::test {

class CanvasTest : public QObject {
    Q_OBJECT

    const Image photo_ = noise({96, 64, 3});

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void framebufferHoldsTheFilteredPixels() {
        Driver app;
        app.open(photo_);
        QCOMPARE(app.distanceTo(photo_), 0.);
        app.setRecipe({"gaussian:sigma=2"});
        QCOMPARE(app.distanceTo(expected({"gaussian:sigma=2"}, photo_)), 0.);
        app.press("Ctrl+1");
        QCOMPARE(app.scene().viewport.zoom(), 1.);
        QCOMPARE(app.distanceTo(expected({"gaussian:sigma=2"}, photo_)), 0.);

        const ui::DisplayPath& path = app.window.canvas().displayPath();
        QCOMPARE(app.scene().result.isOnHost(), !isGpuRow());
        if (isGpuRow() && qEnvironmentVariableIntValue("WARPLIGHT_REQUIRE_GPU") != 0)
            QVERIFY2(path.interop, qPrintable(path.whyNoInterop));
        const char* status = !isGpuRow() ? "CPU" : path.interop ? "OpenGL interop" : "through the host";
        QTRY_VERIFY(app.find<QLabel>("Back end")->text().contains(status));
    }

    void comparesOriginalAndResult() {
        const Image inverted = expected({"invert"}, photo_);
        Driver app;
        app.open(photo_);
        app.setRecipe({"invert"});

        QTest::keyPress(app.window.windowHandle(), Qt::Key_O);
        QCOMPARE(app.distanceTo(photo_), 0.);
        QTest::keyRelease(app.window.windowHandle(), Qt::Key_O);
        QCOMPARE(app.distanceTo(inverted), 0.);

        app.press("2");
        app.press("Ctrl+1");
        Driver::drag(&app.window.canvas(), {40, 200}, {60, 230});
        QCOMPARE(app.distanceTo(photo_, 0), 0.);
        QCOMPARE(app.distanceTo(inverted, 1), 0.);

        app.press("3");
        app.press("Ctrl+0");
        const QPoint divider = (app.placeOf({23, 9}) + app.placeOf({24, 9})) / 2;
        Driver::drag(&app.window.canvas(), app.window.canvas().rect().center(), divider);
        const Image wiped = makeImage(inverted.pixels.clone());
        photo_.pixels.colRange(0, 24).copyTo(wiped.pixels.colRange(0, 24));
        QCOMPARE(app.distanceTo(wiped), 0.);

        app.press("4");
        cv::Mat difference;
        cv::absdiff(photo_.pixels, inverted.pixels, difference);
        QCOMPARE(app.distanceTo(makeImage(difference * 4)), 0.);
        app.press(",");
        QCOMPARE(app.distanceTo(makeImage(difference * 2)), 0.);
    }

    void comparesTheBackEndsOnceAtRest() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"gaussian:sigma=2"});
        const auto* summary = app.window.findChild<ui::SpeedSummary*>();
        Driver::waitFor([&] { return summary->findChild<QToolButton*>("badge")->isVisible(); }, "the comparison");
        QVERIFY(!summary->isStale());
        app.press("G");
        QCOMPARE(app.scene().pair, isGpuRow() ? ui::Pair::GpuAndCpu : ui::Pair::OriginalAndResult);
        if (isGpuRow()) {
            for (const int pane : {0, 1}) QCOMPARE(app.distanceTo(expected({"gaussian:sigma=2"}, photo_), pane), 0.);
            app.press("4");
            QCOMPARE(app.distanceTo(flat(photo_.format(), 0)), 0.);
        }
        app.session.recipe.setValue(0, "sigma", 3.);
        QVERIFY(summary->isStale());
    }

    void zoomsAboutTheCursorAndPans() {
        Driver app;
        app.open(photo_);
        const QPoint cursor = app.placeOf({20, 15});
        const double fitted = app.scene().viewport.zoom();
        app.scroll(cursor, 6);
        QCOMPARE(app.scene().viewport.zoom(), 4 * fitted);
        QCOMPARE_LE((app.placeOf({20, 15}) - cursor).manhattanLength(), 8);

        const QPoint before = app.placeOf({20, 15});
        Driver::drag(&app.window.canvas(), cursor, cursor + QPoint(40, -24));
        QCOMPARE(app.placeOf({20, 15}), before + QPoint(40, -24));
        const cv::Rect near(18, 13, 8, 8);
        QCOMPARE(cv::norm(app.shown(near), photo_.pixels(near), cv::NORM_INF), 0.);
        app.press("Ctrl+0");
        QCOMPARE(app.scene().viewport.zoom(), fitted);
    }

    void showsValuesOverLargePixels() {
        Driver app;
        app.open(flat({6, 6, 1}, 200));
        const QPoint middle = app.placeOf({3, 3});
        const auto coloursOverAPixel = [&] {
            const QImage cell =
                app.window.grab(QRect(app.window.canvas().mapTo(&app.window, middle) - QPoint(15, 15), QSize(30, 30)))
                    .toImage();
            QSet<QRgb> colours;
            for (int y = 0; y < cell.height(); ++y) colours << cell.pixel(cell.width() / 2, y);
            return colours.size();
        };
        QTRY_COMPARE_GT(coloursOverAPixel(), 2);
        app.scroll(middle, -5);
        QTRY_COMPARE(coloursOverAPixel(), 1);
    }

    void fineStripesTurnGreyWhenSmall() {
        cv::Mat1b stripes(60, 1501);
        stripes.forEach([](uchar& sample, const int* at) { sample = at[1] % 2 == 0 ? 0 : 255; });
        Driver app;
        app.open(makeImage(stripes));
        QCOMPARE_LT(app.scene().viewport.zoom(), 0.8);
        const cv::Mat grey = app.shown({20, 20, 1400, 1});
        QCOMPARE_LE(cv::norm(grey, cv::Mat(grey.size(), grey.type(), cv::Scalar::all(128)), cv::NORM_INF),
                    app.window.devicePixelRatio() > 1 ? 40 : 8);
    }

    void imageBeyondTheTextureLimitIsWholeAndSharp() {
        const Image wide = noise({40'000, 8, 3});
        wide.pixels.colRange(0, 400).setTo(cv::Scalar(255, 0, 0));
        wide.pixels.colRange(39'600, 40'000).setTo(cv::Scalar(0, 0, 255));
        Driver app;
        app.open(wide);
        QCOMPARE(app.shown({100, 4, 1, 1}).at<cv::Vec3b>(0), cv::Vec3b(255, 0, 0));
        QCOMPARE(app.shown({39'900, 4, 1, 1}).at<cv::Vec3b>(0), cv::Vec3b(0, 0, 255));
        app.window.canvas().edit([](ui::Scene& scene) { scene.viewport.centreOn({39'500, 4}, 1); });
        const cv::Rect far(39'400, 0, 300, 8);
        QCOMPARE(cv::norm(app.shown(far), wide.pixels(far), cv::NORM_INF), 0.);
    }

    void checkerboardShowsThroughTransparency() {
        cv::Mat4b pixels(8, 64, cv::Vec4b(255, 0, 0, 0));
        pixels.colRange(32, 64).setTo(cv::Vec4b(0, 255, 0, 255));
        Driver app;
        app.open(makeImage(pixels));
        QSet<int> greys;
        for (const cv::Vec3b& colour : cv::Mat3b(app.shown({0, 4, 32, 1}))) {
            QCOMPARE(colour, cv::Vec3b::all(colour[0]));
            greys << colour[0];
        }
        QCOMPARE(greys.size(), 2);
        QCOMPARE(app.shown({40, 4, 1, 1}).at<cv::Vec3b>(0), cv::Vec3b(0, 255, 0));
    }

    void honoursTheColourProfile() {
        Driver app;
        // Linear light of 50/255 is 1.055 (50/255)^(1/2.4) - 0.055 in sRGB, which is 122/255.
        app.openPath(
            app.write("linear.png", flat({8, 8, 3}, 50), {.icc = QColorSpace(QColorSpace::SRgbLinear).iccProfile()}));
        QCOMPARE_LE(app.distanceTo(flat({8, 8, 3}, 122)), 1.);
        const QColorSpace grey(QPointF(0.3457, 0.3585), QColorSpace::TransferFunction::Linear);
        app.openPath(app.write("grey.png", flat({8, 8, 1}, 50), {.icc = grey.iccProfile()}));
        QCOMPARE_LE(app.distanceTo(flat({8, 8, 3}, 122)), 1.);
        app.open(photo_);
        QCOMPARE(app.distanceTo(photo_), 0.);
    }

    void displayContrastFitsDeepImagesOnce() {
        cv::Mat1w cells(16, 16, 90);
        cells.colRange(8, 16) = 1709;
        Driver app;
        app.open(makeImage(cells));
        const auto greyAt = [&](int x) { return int{app.shown({x, 8, 1, 1}).at<cv::Vec3b>(0)[0]}; };
        QCOMPARE(greyAt(2), 0);
        QCOMPARE(greyAt(12), 255);
        const auto* button = app.find<QToolButton>("Refit the display contrast, or turn it off");
        QVERIFY(button->isChecked());
        QCOMPARE(button->text(), "Showing 90 to 1709");

        app.setRecipe({"invert"});
        QCOMPARE(button->text(), "Showing 90 to 1709");
        QTRY_VERIFY(app.scene().panes().front().caption.contains("clipped"));
        app.press("C");
        QTRY_COMPARE(button->text(), "Showing 2386 to 4005");
        QVERIFY(!app.scene().contrastClips);
        app.press("C");
        QTRY_VERIFY(!button->isChecked());
        QCOMPARE(greyAt(12), 149);  // 2386 of 4095
        QCOMPARE(app.scene().result.toHost().pixels.at<std::uint16_t>(0, 0), 4005);
    }

    void survivesAFloatingDockAndClosingDuringARun() {
        Driver app;
        app.open(photo_);
        auto* dock = app.find<QDockWidget>("Recipe");
        for (const bool floats : {true, false}) {
            Driver::click(app.find("Float or dock the panel", dock));
            QTRY_COMPARE(dock->isFloating(), floats);
            QVERIFY(QTest::qWaitForWindowExposed(dock->window()));
            const std::string step = floats ? "invert" : "gaussian";
            app.setRecipe({step});
            QCOMPARE(app.distanceTo(expected({step}, photo_)), 0.);
        }
        app.session.recipe.setValue(0, "sigma", 30.);
        QVERIFY(app.session.preview.filtering().busy());
        app.press("Ctrl+Q");
        QVERIFY(!app.window.isVisible());
    }
};

WARPLIGHT_SUITE(CanvasTest)

}  // namespace warplight::test

#include "canvas_test.moc"
