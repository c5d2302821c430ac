#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QListView>
#include <QMimeData>

#include <opencv2/core.hpp>

#include "app/engine/step_text.h"
#include "app/files/read.h"
#include "tests/ui/driver.h"
#include "ui/window/look/theme.h"
#include "ui/window/model/conversions.h"

namespace warplight::test {
namespace {

/// Leaves the dialog open, with the name typed in.
void beginExport(Driver& app, const QString& name) {
    app.press("Ctrl+E");
    app.press("Ctrl+A");
    app.type(name);
}

Image firstPageOf(const std::filesystem::path& path) { return readDocument(path).pages.front().image; }

}  // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

    const Image photo_ = scene({64, 48, 3});
    const Image other_ = noise({64, 48, 3});

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void opensByDropPasteAndTheRecentList() {
        Driver app;
        QMimeData dropped;
        dropped.setUrls({QUrl::fromLocalFile(ui::textOf(app.write("a #1 ü.png", photo_)))});
        QDragEnterEvent enter(QPointF(300, 300), Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(app.window.windowHandle(), &enter);
        QApplication::sendEvent(app.window.windowHandle(), &drop);
        QCOMPARE(app.distanceTo(photo_), 0.);

        QApplication::clipboard()->setImage(ui::toQImage(other_));
        app.press("Ctrl+V");
        QCOMPARE(app.distanceTo(other_), 0.);
        for (const char* keys : {"Alt+F", "R", "Return"}) app.press(keys);
        QCOMPARE(app.distanceTo(photo_), 0.);
    }

    void aBadFileLeavesTheImage() {
        Driver app;
        app.open(photo_);
        for (const auto& path : {putFile(app.scratch / "broken.png", "no image"), app.scratch / "missing.jpg",
                                 putFile(app.scratch / "broken.json", "{")}) {
            app.openPath(path);
            QVERIFY2(app.message().contains(ui::textOf(path.filename())), qPrintable(app.message()));
            QCOMPARE(app.distanceTo(photo_), 0.);
        }
        app.press("Esc");
        QCOMPARE(app.message(), "");
    }

    void stepsThroughAFolder() {
        Driver app;
        app.write("folder/1.png", photo_);
        app.write("folder/2.png", other_);
        putFile(app.scratch / "folder/3.png", "no image");
        putFile(app.scratch / "folder/notes.txt", "no image");
        app.write("folder/10.png", flat({64, 48, 3}, 5));
        app.openPath(app.scratch / "folder");
        app.setRecipe({"invert"});
        app.press("Ctrl+1");
        QTRY_COMPARE(ui::textOf(app.session.library.readAhead().filename()), "2.png");

        app.press("Right");
        QCOMPARE(app.distanceTo(expected({"invert"}, other_)), 0.);
        app.press("Right");
        QTRY_VERIFY(app.message().contains("3.png"));
        app.press("Right");
        QCOMPARE(app.distanceTo(flat({64, 48, 3}, 250)), 0.);
        QCOMPARE(app.scene().viewport.zoom(), 1.);

        const auto* strip = app.find<QListView>("filmstrip");
        QCOMPARE(strip->currentIndex().row(), 3);
        const QModelIndex first = strip->model()->index(0, 0);
        QTRY_VERIFY(!first.data(Qt::DecorationRole).value<QImage>().isNull());
        QTest::mouseClick(strip->viewport(), Qt::LeftButton, {}, strip->visualRect(first).center());
        QCOMPARE(app.distanceTo(expected({"invert"}, photo_)), 0.);
    }

    void stepsThroughAStackAndExportsAllOfIt() {
        Driver app;
        writeDocument({{{photo_}, {other_}}}, app.scratch / "stack.tif");
        app.openPath(app.scratch / "stack.tif");
        app.setRecipe({"invert"});
        app.press("PgDown");
        QCOMPARE(app.distanceTo(expected({"invert"}, other_)), 0.);
        app.press("Ctrl+E");
        app.press("Return");
        app.settle();
        const Document written = readDocument(app.scratch / "stack-filtered.tif");
        QCOMPARE(written.pages.size(), 2U);
        COMPARE_IMAGES(written.pages[0].image, expected({"invert"}, photo_), kExact, "page 1");
        COMPARE_IMAGES(written.pages[1].image, expected({"invert"}, other_), kExact, "page 2");
    }

    void exportsTheSamplesOnTheScreen() {
        Driver app;
        app.open(scene({64, 48, 3, Sample::U16}));
        app.setRecipe({"gaussian:sigma=1.3"});
        const Image onScreen = app.scene().result.toHost();
        beginExport(app, "exact.png");
        app.press("Return");
        app.settle();
        COMPARE_IMAGES(firstPageOf(app.scratch / "exact.png"), onScreen, kExact, "lossless");

        beginExport(app, "eight.png");
        app.find<QComboBox>("Depth")->setFocus();
        app.press("Down");
        Driver::click(app.find("Export", QApplication::activeModalWidget()));
        app.settle();
        COMPARE_IMAGES(firstPageOf(app.scratch / "eight.png"), expected({"depth:to=8"}, onScreen), kExact, "8-bit");

        for (const QString quality : {"20", "98"}) {
            beginExport(app, quality + ".jpg");
            app.find("Quality")->setFocus();
            app.press("Ctrl+A");
            app.type(quality);
            app.press("Return");
            app.settle();
        }
        QCOMPARE_LT(contentsOf(app.scratch / "20.jpg").size(), contentsOf(app.scratch / "98.jpg").size());
    }

    void asksBeforeReplacingAFile() {
        Driver app;
        app.openPath(app.write("only.png", photo_));
        app.setRecipe({"invert"});
        beginExport(app, "only.png");
        app.press("Return");
        app.press("Return");
        app.settle();
        COMPARE_IMAGES(firstPageOf(app.scratch / "only.png"), photo_, kExact, "kept");
        for (const char* keys : {"Return", "Tab", "Space"}) app.press(keys);
        app.settle();
        COMPARE_IMAGES(firstPageOf(app.scratch / "only.png"), expected({"invert"}, photo_), kExact, "replaced");
    }

    void closingWaitsForAnExport() {
        Driver app;
        app.open(photo_);
        app.session.exportAs(app.session.snapshot(), {app.scratch / "last.png"});
        QVERIFY(!app.window.close());
        QTRY_VERIFY(!app.window.isVisible());
        COMPARE_IMAGES(firstPageOf(app.scratch / "last.png"), photo_, kExact, "export");
    }

    void copiesTheResult() {
        Driver app;
        app.open(photo_);
        app.setRecipe({"invert"});
        app.press("Ctrl+C");
        app.settle();
        COMPARE_IMAGES(ui::fromQImage(QApplication::clipboard()->image()), expected({"invert"}, photo_), kExact,
                       "clipboard");
    }

    void layoutAndRecipeComeBackAfterACrash() {
        const Scratch home;
        const QString file = ui::textOf(home / "window.ini");
        {
            Driver app(file);
            app.open(photo_);
            app.press("H");
            app.press("Ctrl+T");
            app.setRecipe({"gaussian:sigma=7", "invert"});
            QTRY_VERIFY(ui::Settings::load(file).recipe.contains("invert"));
        }  // Never closed.
        Driver app(file);
        QVERIFY(app.session.recipe.recipe() == Recipe({parseStep("gaussian:sigma=7"), parseStep("invert")}));
        QVERIFY(app.window.findChild<QDockWidget*>("Histogram")->isHidden());
        QVERIFY(!ui::theme().dark);
    }
};

WARPLIGHT_SUITE(DocumentsTest)

}  // namespace warplight::test

#include "documents_test.moc"
