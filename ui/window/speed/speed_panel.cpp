#include "ui/window/speed/speed_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <array>
#include <format>

#include "app/compare/findings.h"
#include "app/compare/units.h"
#include "app/files/atomic_file.h"
#include "app/text.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"
#include "ui/window/speed/race.h"
#include "ui/window/speed/study_page.h"

namespace warplight::ui {
namespace {

struct StudyTraits {
    const char* name;
    const char* purpose;
    StudyPage::Order order;
};

// In the order of SpeedPanel::Study.
constexpr std::array<StudyTraits, 5> kStudies = {{
    {"Measure", "Times each step on one CPU thread, on all of them and on the GPU, and checks that the results agree.",
     StudyPage::Order::TablesFirst},
    {"Race", "Sweeps both results across the image at their measured speeds, in slow motion.",
     StudyPage::Order::ChartsFirst},
    {"Sweep", "Plots time against the image's size or a parameter, and marks where the lead changes.",
     StudyPage::Order::ChartsFirst},
    {"Amdahl", "Times reading, filtering and writing, to show how much of the whole job faster filters can save.",
     StudyPage::Order::ChartsFirst},
    {"Devices", "Lists the GPUs with their measured speeds, the CPU and the OpenGL renderer.",
     StudyPage::Order::TablesFirst},
}};

bool isSame(const Task& first, const Task& second) {
    return first.source.pixels.data == second.source.pixels.data && first.recipe == second.recipe &&
           first.source.content.levels == second.source.content.levels && first.device == second.device;
}

StudyRunner::Ending runRace(const Task& task, StudyPage* page, const Job& job) {
    const Compared compared = compare(task, {.least = 1, .most = 9, .seconds = 0.1}, job);
    const Race race = makeRace(task, compared);
    Exhibit exhibit = exhibitOf(task, compared.figures);
    exhibit.report.findings = {speedOf(compared.figures),
                               race.slowdown == 1
                                   ? "Both run in real time."
                                   : std::format("Both are slowed {} times.", formatFigure(race.slowdown))};
    return [=] {
        auto* view = new RaceView;
        page->showExhibit(exhibit, view);
        view->play(race);
    };
}

}  // namespace

SpeedPanel::SpeedPanel(QWidget* parent)
    : QWidget(parent),
      tabs_(new QTabBar),
      pages_(new QStackedWidget),
      status_(new QLabel),
      progress_(new QProgressBar),
      targets_(new QComboBox),
      devices_(new QComboBox),
      replay_(new QPushButton("Replay")),
      run_(new QPushButton),
      export_(new QPushButton(icon("export"), "Export")) {
    addStudies();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeControls());
    layout->addWidget(pages_, 1);

    connect(&runner_, &StudyRunner::busyChanged, this, &SpeedPanel::refresh);
    connect(&runner_, &StudyRunner::busyChanged, this, &SpeedPanel::busyChanged);
    connect(&runner_, &StudyRunner::progressed, this, [this](double done) { progress_->setValue(qRound(100 * done)); });
    refresh();
}

void SpeedPanel::addStudies() {
    for (const auto& [name, purpose, order] : kStudies) {
        const int index = tabs_->addTab(name);
        tabs_->setTabToolTip(index, purpose);
        pages_->addWidget(new StudyPage(purpose, order));
        pages_->widget(index)->setAccessibleName(name);

        auto* action = new QAction(name, this);
        action->setToolTip(purpose);
        action->setShortcut(QString("Ctrl+Alt+%1").arg(index + 1));
        connect(action, &QAction::triggered, this, [this, index] {
            tabs_->setCurrentIndex(index);
            Q_EMIT showRequested();
            start();
        });
        studyActions_ << action;
    }
    describe(tabs_, "Studies");
    tabs_->setUsesScrollButtons(false);
    connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
        pages_->setCurrentIndex(index);
        notice_.clear();
        if (study() == Study::Devices && !page().exhibit() && !runner_.isBusy()) start();
        refresh();
    });
}

QLayout* SpeedPanel::makeControls() {
    status_->setObjectName("status");
    status_->setTextFormat(Qt::PlainText);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    status_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    setRole(status_, Role::Warning);
    progress_->setTextVisible(false);
    progress_->setFixedSize(110, 6);
    describe(progress_, "Progress of the study");

    targets_->setObjectName("targets");
    describe(targets_, "What to sweep");
    connect(targets_, &QComboBox::activated, this, &SpeedPanel::start);
    devices_->setObjectName("devices");
    devices_->setPlaceholderText("Choose a GPU");
    describe(devices_, "The GPU to use");
    connect(devices_, &QComboBox::activated, this, [this] { Q_EMIT deviceChosen(devices_->currentData().toInt()); });
    for (QComboBox* box : {targets_, devices_}) box->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    describe(replay_, "Replay", "Show the race again, without measuring again");
    connect(replay_, &QPushButton::clicked, this, [this] { page().findChild<RaceView*>()->replay(); });
    run_->setObjectName("run");
    connect(run_, &QPushButton::clicked, this, [this] { runner_.isBusy() ? runner_.cancel() : start(); });

    auto* menu = new QMenu(export_);
    for (const QString format : {"CSV", "JSON", "PNG", "SVG"}) {
        const bool chart = format == "PNG" || format == "SVG";
        const auto ask = [this, format] { askWhereToExport(format.toLower()); };
        menu->addAction((chart ? "Charts as " : "Figures as ") + format + "…", this, ask)->setData(chart);
    }
    export_->setObjectName("export");
    export_->setMenu(menu);
    describe(export_, "Export", "Save the figures or the charts, with the hardware and the versions");

    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 4, 12, 2);
    row->setSpacing(8);
    row->addWidget(tabs_);
    row->addWidget(status_, 1);
    for (QWidget* control : QWidgetList{progress_, targets_, devices_, replay_, run_, export_}) row->addWidget(control);
    return row;
}

SpeedPanel::Study SpeedPanel::study() const { return static_cast<Study>(tabs_->currentIndex()); }

StudyPage& SpeedPanel::page() const { return pageOf(study()); }

StudyPage& SpeedPanel::pageOf(Study study) const {
    return *static_cast<StudyPage*>(pages_->widget(static_cast<int>(study)));
}

void SpeedPanel::setTask(const Task& task) {
    const bool same = isSame(task, task_);
    task_ = task;
    if (same) return;
    if (running_ != Study::Devices) runner_.cancel();
    for (const Study stale : {Study::Measure, Study::Race, Study::Sweep, Study::Amdahl}) pageOf(stale).markStale();

    if (std::vector<std::string> names = sweepTargets(task_.recipe); names != targetNames_) {
        const QString chosen = targets_->currentText();
        targetNames_ = std::move(names);
        targets_->clear();
        for (const std::string& name : targetNames_) targets_->addItem(QString::fromStdString(name));
        targets_->setCurrentText(chosen);
    }
    refresh();
}

void SpeedPanel::setDisplay(const QString& renderer, const QString& whyNoInterop) {
    display_ = {renderer.toStdString(), whyNoInterop.toStdString()};
    if (measuredDevices_) showDevices(*measuredDevices_);
}

void SpeedPanel::setBlocked(const QString& reason) {
    blocked_ = reason;
    if (!reason.isEmpty()) runner_.cancel();
    refresh();
}

QString SpeedPanel::whyNotNow() const {
    if (!blocked_.isEmpty() || study() == Study::Devices) return blocked_;
    if (task_.source.pixels.empty()) return "Open an image first";
    return hasWork(task_.recipe) ? "" : "Add a filter first";
}

void SpeedPanel::start() {
    if (!whyNotNow().isEmpty()) return;
    notice_.clear();
    running_ = study();
    runner_.start(workOf(study()), [shown = &page()](const QString& cause) { shown->showFailure(cause); });
    refresh();
}

StudyRunner::Work SpeedPanel::workOf(Study study) {
    return [this, study, task = task_, shown = &page(),
            target = targets_->currentText().toStdString()](const Job& job) -> StudyRunner::Ending {
        const auto ending = [&](const auto& outcome) {
            return [shown, exhibit = exhibitOf(task, outcome)] { shown->showExhibit(exhibit); };
        };
        if (study == Study::Measure) return ending(measure(task, {}, job).figures);
        if (study == Study::Race) return runRace(task, shown, job);
        if (study == Study::Sweep) return ending(sweep(task, target, kSweepEffort, job));
        if (study == Study::Amdahl) return ending(measureWholeJob(task, {}, job));
        return [this, devices = measureDevices(job)] { showDevices(devices); };
    };
}

void SpeedPanel::showDevices(std::vector<DeviceSpeeds> devices) {
    devices_->clear();
    for (const DeviceSpeeds& speeds : devices)
        devices_->addItem(QString::fromStdString(std::format("{}: {}", speeds.device.index, speeds.device.name)),
                          speeds.device.index);
    pageOf(Study::Devices).showExhibit(exhibitOf(devices, display_));
    measuredDevices_ = std::move(devices);
    refresh();
}

void SpeedPanel::exportTo(const std::filesystem::path& path, bool overwrite) const {
    const Exhibit& exhibit = page().exhibit().value();
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".csv" || extension == ".json") {
        writeFile(path, extension == ".csv" ? toCsv(exhibit.report) : toJson(exhibit.report), overwrite);
    } else {
        saveCharts(exhibit, path, {.dark = theme().dark, .overwrite = overwrite});
    }
}

void SpeedPanel::askWhereToExport(const QString& extension) {
    QFileDialog dialog(this, "Export", {}, QString("%1 (*.%2)").arg(extension.toUpper(), extension));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(tabs_->tabText(tabs_->currentIndex()).toLower() + "." + extension);
    if (dialog.exec() != QDialog::Accepted) return;
    try {
        exportTo(QFile::encodeName(dialog.selectedFiles().constFirst()).toStdString(), true);  // The dialog has asked.
        notice_.clear();
    } catch (const std::exception& error) {
        notice_ = QString::fromUtf8(error.what());
    }
    refresh();
}

void SpeedPanel::refresh() {
    const bool busy = runner_.isBusy();
    const QString obstacle = whyNotNow();
    const std::optional<Exhibit>& exhibit = page().exhibit();
    const QString stale = page().isStale() && !busy ? "Out of date" : "";
    status_->setText(!notice_.isEmpty() ? notice_ : !obstacle.isEmpty() ? obstacle : stale);
    status_->setToolTip(status_->text());

    progress_->setVisible(busy);
    targets_->setVisible(study() == Study::Sweep && hasWork(task_.recipe));
    devices_->setVisible(study() == Study::Devices && devices_->count() > 0);
    devices_->setCurrentIndex(task_.device == nullptr ? -1 : devices_->findData(task_.device->index));
    replay_->setVisible(study() == Study::Race && exhibit && !busy);

    run_->setText(busy ? "Cancel" : exhibit ? "Run again" : "Run");
    run_->setEnabled(busy || obstacle.isEmpty());
    setRole(run_, !busy && (!exhibit || page().isStale()) ? Role::Primary : Role::Plain);
    describe(run_, run_->text(), busy ? "Stop the study" : kStudies[tabs_->currentIndex()].purpose);

    export_->setEnabled(exhibit && !busy);
    for (QAction* format : export_->menu()->actions())
        format->setEnabled(exhibit && !(format->data().toBool() && exhibit->charts.empty()));
}

}  // namespace warplight::ui
