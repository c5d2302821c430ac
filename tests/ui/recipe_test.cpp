#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QProgressBar>
#include <QSlider>
#include <QTableWidget>
#include <QToolButton>

#include "app/engine/presets.h"
#include "app/engine/recipe_file.h"
#include "app/engine/step_text.h"
#include "app/files/read.h"
#include "app/filters/catalog.h"
#include "tests/ui/driver.h"
#include "ui/window/model/conversions.h"

namespace warplight::test {
namespace {

QStringList stepsOf(const Driver& app) {
    QStringList steps;
    for (const Step& step : app.session.recipe.recipe()) steps << QString::fromStdString(formatStep(step));
    return steps;
}

/// Answers the file dialog that the keys open.
void chooseFile(Driver& app, const QString& keys, const std::filesystem::path& path) {
    QTimer answer;
    QObject::connect(&answer, &QTimer::timeout, [&] {
        if (QApplication::activeModalWidget() == nullptr) return;
        answer.stop();
        app.press("Ctrl+A");
        app.type(ui::textOf(path));
        app.press("Return");
    });
    answer.start(20);
    app.press(keys);
}

}  // namespace

class RecipeTest : public QObject {
    Q_OBJECT

    const Image photo_ = scene({64, 48, 3});

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void addsBySearchByFamilyAndByPreset() {
        Driver app;
        app.open(photo_);
        Driver::click(app.find(QString::fromUtf8(presets().front().title)));
        QVERIFY(app.session.recipe.recipe() == presets().front().recipe());
        app.press("Ctrl+Z");

        app.press("Ctrl+K");
        app.type("gauss");
        app.press("Return");
        QCOMPARE(app.distanceTo(expected({"gaussian"}, photo_)), 0.);
        QTRY_VERIFY(app.find<QLabel>("Time")->text().endsWith('s'));

        for (const char* keys : {"Alt+R", "F", "Right", "Return"}) app.press(keys);
        QCOMPARE(stepsOf(app), QStringList({"gaussian", QString::fromUtf8(catalog().front().id)}));
    }

    void oneDragIsOneUndo() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"gaussian:sigma=2"});
        auto* slider = app.find<QSlider>("sigma");
        Driver::drag(slider, {10, 9}, {slider->width() * 2 / 5, 9});
        const std::string dragged = stepsOf(app).front().toStdString();
        QVERIFY(dragged != "gaussian");
        QCOMPARE(app.distanceTo(expected({dragged}, photo_)), 0.);

        app.press("Right");
        QVERIFY(stepsOf(app).front().toStdString() != dragged);
        app.press("Ctrl+Z");
        app.press("Ctrl+Z");
        QCOMPARE(app.distanceTo(expected({"gaussian:sigma=2"}, photo_)), 0.);
        app.press("Ctrl+Shift+Z");
        QCOMPARE(stepsOf(app).front().toStdString(), dragged);
    }

    void typedValuesAreChecked() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"gaussian"});
        const auto enter = [&](const QString& text) {
            Driver::click(app.find("sigma value"));
            app.press("Ctrl+A");
            app.type(text);
            app.press("Return");
        };
        enter("1,5");
        QVERIFY(app.message().contains("comma"));
        QCOMPARE(stepsOf(app), {"gaussian"});
        enter("1.25");
        QCOMPARE(app.distanceTo(expected({"gaussian:sigma=1.25"}, photo_)), 0.);
        QCOMPARE(app.message(), "");
    }

    void reordersBypassesResetsAndRemoves() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"invert", "gaussian:sigma=1"});
        const QWidget* blur = app.find("gaussian");
        Driver::drag(app.find("invert"), {30, 12}, {30, 30 + blur->height()});
        QCOMPARE(stepsOf(app), QStringList({"gaussian:sigma=1", "invert"}));

        Driver::click(app.find("View the image after this step", blur));
        QCOMPARE(app.distanceTo(expected({"gaussian:sigma=1"}, photo_)), 0.);
        QCOMPARE(app.scene().panes().front().caption, "After step 1");
        Driver::click(app.find("View the image after this step", blur));
        Driver::click(app.find("Bypass the step", blur));
        QCOMPARE(app.distanceTo(expected({"invert"}, photo_)), 0.);

        for (const char* keys : {"F6", "B", "Backspace", "Alt+Down"}) app.press(keys);
        QCOMPARE(app.distanceTo(expected({"invert", "gaussian"}, photo_)), 0.);
        app.press("Del");
        QCOMPARE(stepsOf(app), {"invert"});
        for (int edit = 0; edit < 6; ++edit) app.press("Ctrl+Z");
        QCOMPARE(stepsOf(app), QStringList({"invert", "gaussian:sigma=1"}));
    }

    void kernelGridTakesPastedAndTypedWeights() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"convolve"});
        auto* grid = app.find<QTableWidget>("kernel weights");
        Driver::click(grid);
        QApplication::clipboard()->setText("0\t0\t0\t0\t1\r\n0\t0\t0\t0\t0\r\n0\t0\t0\t0\t0\r\n");
        app.press("Ctrl+V");
        QCOMPARE(grid->columnCount(), 5);
        QCOMPARE(app.distanceTo(expected({"convolve:kernel=0 0 0 0 1; 0 0 0 0 0; 0 0 0 0 0"}, photo_)), 0.);
        app.press("Left");
        app.type("1/4");
        app.press("Return");
        QTRY_COMPARE(app.session.recipe.recipe().front().values.matrix("kernel").at(0, 1), 0.25);
    }

    void savesAndOpensRecipes() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"gaussian:sigma=1.5", "invert"});
        chooseFile(app, "Ctrl+Shift+S", app.scratch / "mine");
        QVERIFY(readRecipe(app.scratch / "mine.json") == app.session.recipe.recipe());
        app.press("Ctrl+Del");
        QCOMPARE(app.distanceTo(photo_), 0.);
        chooseFile(app, "Ctrl+R", app.scratch / "mine.json");
        QCOMPARE(app.distanceTo(expected({"gaussian:sigma=1.5", "invert"}, photo_)), 0.);
    }

    void copiedCommandWorksInAShell() {
        const std::vector<std::string> steps = {"convolve:kernel=0 0 0; 0 0 1; 0 0 0", "invert"};
        Driver app;
        app.openPath(app.write("it's $HOME & more.png", photo_));
        app.setRecipe(steps);
        app.press("Ctrl+Shift+C");
        QCOMPARE(QProcess::execute("sh", {"-c", QApplication::clipboard()->text()}), 0);
        const Document written = readDocument(app.scratch / "it's $HOME & more-filtered.png");
        COMPARE_IMAGES(written.pages.front().image, expected(steps, photo_), kExact, "the command's result");
    }

    void aRecipeThatFailsLeavesTheImage() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"invert"});
        app.setRecipe({"invert", "crop:x=500"});
        QVERIFY(app.message().contains("outside"));
        QCOMPARE(app.distanceTo(expected({"invert"}, photo_)), 0.);
        app.press("Ctrl+Z");
        app.settle();
        QCOMPARE(app.message(), "");
    }

    void longWorkOnTheCpuShowsProgressAndYields() {
        if (isGpuRow()) return;
        static const Filter kEndless{.id = "endless", .title = "Endless", .onCpu = [](const CpuCall& call) {
                                         for (call.job.report(0.5); true; call.job.throwIfStopped()) QTest::qSleep(1);
                                     }};
        Driver app;
        app.open(photo_);
        app.session.recipe.add(kEndless);
        const auto* progress = app.window.findChild<QProgressBar*>("Progress");
        QTRY_VERIFY(progress->isVisible() && progress->value() == 50);
        app.setRecipe({"invert"});
        QCOMPARE(app.distanceTo(expected({"invert"}, photo_)), 0.);
    }

    void everyControlHasANameAndATooltip() {
        Driver app;
        app.open(photo_);
        Recipe everything;
        for (const Filter& filter : catalog()) everything.emplace_back(filter).bypassed = true;
        app.session.recipe.replace(everything, "add everything");
        app.press("Ctrl+E");
        for (const QWidget* widget : app.window.findChildren<QWidget*>()) {
            const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QSlider") ||
                                   widget->inherits("QComboBox") || widget->inherits("QAbstractSpinBox") ||
                                   widget->inherits("QLineEdit");
            if (!isControl || !widget->isVisible() || widget->objectName().startsWith("qt_")) continue;
            const QString which = QString("%1 %2").arg(widget->metaObject()->className(), widget->objectName());
            QVERIFY2(!widget->accessibleName().isEmpty() && !widget->toolTip().isEmpty(), qPrintable(which));
            QVERIFY2((widget->focusPolicy() & Qt::TabFocus) != 0 || widget->parent()->inherits("QToolBar"),
                     qPrintable(which));
        }
        app.press("Esc");
        app.press("?");
        QVERIFY(app.find("Keys")->findChildren<QLabel*>().at(1)->text().contains("Ctrl+K"));
    }
};

WARPLIGHT_SUITE(RecipeTest)

}  // namespace warplight::test

#include "recipe_test.moc"
