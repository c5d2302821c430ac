#include <QLabel>
#include <QTextDocumentFragment>

#include <opencv2/core.hpp>

#include "tests/ui/driver.h"

namespace warplight::test {

class InspectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void histogramFollowsTheResult() {
        Driver app;
        std::pair<Histogram, Histogram> counts;
        const QObject listener;
        connect(&app.session.inspector, &ui::Inspector::counted, &listener,
                [&](const Histogram& before, const Histogram& after) { counts = {before, after}; });
        const Image image = scene({40, 30, 3});
        app.open(image);
        app.setRecipe({"invert"});
        QTRY_VERIFY(counts.second == histogramOf(expected({"invert"}, image), 256, {}));
        QVERIFY(counts.first == histogramOf(image, 256, {}));

        QWidget* plot = nullptr;
        for (QWidget* widget : app.window.findChildren<QWidget*>())
            if (widget->accessibleName() == "Histogram") plot = widget;
        QList<QImage> looks = {plot->grab().toImage()};
        const auto looksNew = [&] {
            return !looks.contains(plot->grab().toImage()) && !(looks << plot->grab().toImage()).isEmpty();
        };
        for (const char* button : {"Logarithmic scale", "Cumulative curve"}) {
            Driver::click(app.find(button));
            QVERIFY(looksNew());
        }
        app.find("Histogram channel")->setFocus();
        app.press("Down");
        QVERIFY(looksNew());
    }

    void readsTheRawValuesUnderTheCursor() {
        cv::Mat1w samples(20, 30, 100);
        samples(7, 11) = 1000;
        Driver app;
        app.open(makeImage(samples));
        app.setRecipe({"invert"});
        for (const QPoint pixel : {QPoint(3, 3), QPoint(11, 7)})  // Qt drops a move to where the last test left off.
            QTest::mouseMove(app.window.canvas().windowHandle(), app.placeOf(pixel));
        QTRY_COMPARE(app.find<QLabel>("Pixel")->text().simplified(), "11, 7: 1000 → 23");
        app.press("Ctrl+1");
        app.press("Ctrl+0");
        app.open(makeImage(cv::Mat1w(40, 60, 100)));  // The same place on the screen is now another pixel.
        QTRY_VERIFY(app.find<QLabel>("Pixel")->text().contains(QRegularExpression("^2[23], 1[45]:")));
    }

    void measuresARectangle() {
        cv::Mat1b columns(20, 30);
        columns.forEach([](uchar& sample, const int* at) { sample = at[1] % 2 == 0 ? 10 : 30; });
        Driver app;
        app.open(makeImage(columns));
        const auto table = [&] {
            const auto labels = app.window.canvas().findChildren<QLabel*>();
            const auto shown = std::ranges::find(labels, "Statistics of the rectangle", &QLabel::accessibleName);
            return (*shown)->isVisible() ? QTextDocumentFragment::fromHtml((*shown)->text()).toPlainText().simplified()
                                         : "";
        };
        Driver::drag(&app.window.canvas(), app.placeOf({9, 6}), app.placeOf({4, 2}), Qt::ShiftModifier);
        QTRY_COMPARE(table(),
                     "Grey Mean 20 Deviation 10 Sum 600 = I(10, 7) 1400 − I(4, 7) 560 − I(10, 2) 400 + I(4, 2) 160");
        app.setRecipe({"invert"});
        QTRY_VERIFY(table().startsWith("Grey Mean 235 Deviation 10 Sum 7050"));
        app.press("Ctrl+A");
        QTRY_VERIFY(table().contains("Sum 141000"));
        app.press("Esc");
        QTRY_COMPARE(table(), "");
    }
};

WARPLIGHT_SUITE(InspectTest)

}  // namespace warplight::test

#include "inspect_test.moc"
