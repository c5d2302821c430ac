#include "ui/window/batch/batch_dialog.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>

#include "tests/support/batches.h"
#include "tests/support/images.h"
#include "tests/support/suite.h"
#include "ui/window/chart/chart_view.h"
#include "ui/window/look/theme.h"

namespace warplight::test {

namespace fs = std::filesystem;

class BatchDialogTest : public QObject {
    Q_OBJECT

public Q_SLOTS:
    void noteOpened(const QUrl& url) { opened_ = url; }

private Q_SLOTS:
    void init() {
        ui::applyTheme(true);
        folders_.emplace();
        dialog_.emplace();
        dialog_->setBackend({Backend::Cpu});
        dialog_->setRecipe(folders_->request().recipe);
    }

    void cleanup() { dialog_.reset(); }

    void previewsNamesAndProblemsAndWritesNothing() {
        folders_->add("a.jpg");
        folders_->add("a.png", scene({8, 8, 4}));
        putFile(folders_->in / "broken.png", "");
        find<QComboBox>("format")->setCurrentText("JPEG");
        open();
        QTRY_COMPARE(headline(), "2 to write, 1 failed");
        QCOMPARE(column(0), (QStringList{"broken.png", "a.png", "a.jpg"}));
        QCOMPARE(column(1), (QStringList{"", "a-png.jpg", "a.jpg"}));
        QVERIFY(column(3)[1].contains("white"));
        QVERIFY(!fs::exists(folders_->out));

        QTest::keyClicks(find<QLineEdit>("name"), "-{size}");
        QTRY_VERIFY(headline().contains("{size}"));
        QVERIFY(!button("start")->isEnabled());
    }

    void runsRetriesAndOpensTheFolder() {
        folders_->addMany(5, "png");
        const QByteArray whole = contentsOf(folders_->in / "3.png");
        putFile(folders_->in / "3.png", whole.chopped(200));
        open();
        const QSignalSpy changes(&*dialog_, &ui::BatchDialog::runningChanged);
        click("start");
        QTRY_COMPARE(changes.size(), 2);
        QCOMPARE(column(2), (QStringList{"failed", "done", "done", "done", "done"}));
        QVERIFY(dialog_->findChild<ui::ChartView*>()->chart().series.front().points.back().y > 0);
        QVERIFY(find<QLabel>("details")->text().contains("Bottleneck"));

        putFile(folders_->in / "3.png", whole);
        click("retry");
        QTRY_COMPARE(changes.size(), 4);
        batch::Request same = folders_->request();
        same.output = folders_->scratch / "reference";
        runBatch(same);
        QCOMPARE(filesIn(folders_->out), filesIn(same.output));

        QDesktopServices::setUrlHandler("file", this, "noteOpened");
        click("open");
        QDesktopServices::unsetUrlHandler("file");
        QCOMPARE(opened_.toLocalFile().toStdString(), folders_->out.string());
    }

    void showsProgressWhileItRunsAndCancels() {
        const fs::path slow = folders_->add("0.jpg", noise({500, 500, 3}));
        for (int index = 1; index < 3000; ++index)
            fs::create_hard_link(slow, folders_->in / (std::to_string(index) + ".jpg"));
        dialog_->setRecipe(folders_->request({"median:radius=7"}).recipe);
        open();
        click("start");
        QTRY_VERIFY_WITH_TIMEOUT(column(2).contains("done") && headline().contains("files/s"), 30'000);
        QVERIFY(dialog_->isRunning() && !dialog_->isModal());

        click("cancel");
        QTRY_VERIFY(!dialog_->isRunning());
        QVERIFY2(headline().contains("left to do"), qPrintable(headline()));
        QCOMPARE(column(2).count("done"), filesIn(folders_->out).size());
        QVERIFY(button("start")->isEnabled());
    }

private:
    template <class Widget>
    Widget* find(const char* name) {
        return dialog_->findChild<Widget*>(name);
    }
    QPushButton* button(const char* name) { return find<QPushButton>(name); }
    QString headline() { return find<QLabel>("headline")->text(); }

    QStringList column(int index) {
        const QAbstractItemModel& model = *dialog_->findChild<QTableView*>()->model();
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row) cells << model.index(row, index).data().toString();
        return cells;
    }

    void open() {
        dialog_->setInputFolder(folders_->in);
        find<QLineEdit>("output")->setText(QString::fromStdString(folders_->out));
        dialog_->show();
    }

    void click(const char* name) {
        QTRY_VERIFY(button(name)->isEnabled());
        QTest::mouseClick(button(name), Qt::LeftButton);
    }

    std::optional<BatchFolders> folders_;
    std::optional<ui::BatchDialog> dialog_;
    QUrl opened_;
};

WARPLIGHT_SUITE(BatchDialogTest)

}  // namespace warplight::test

#include "batch_dialog_test.moc"
