#include "ui/window/batch/batch_dialog.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSortFilterProxyModel>
#include <QTableView>
#include <QUrl>
#include <utility>

#include "ui/window/batch/batch_form.h"
#include "ui/window/batch/batch_session.h"
#include "ui/window/chart/chart_view.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

using batch::Status;
using Phase = BatchSession::Phase;

constexpr int kTypingPauseMilliseconds = 250;

QLabel* makeLabel(const char* name, Role role, QWidget* parent) {
    auto* label = new QLabel(parent);
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    setRole(label, role);
    return label;
}

}  // namespace

BatchDialog::BatchDialog(QWidget* parent)
    : QDialog(parent),
      session_(new BatchSession(this)),
      form_(new BatchForm(this)),
      chart_(new ChartView(this)),
      progress_(new QProgressBar(this)),
      headline_(makeLabel("headline", Role::Heading, this)),
      details_(makeLabel("details", Role::Muted, this)) {
    setWindowTitle(tr("Run on a folder"));
    resize(920, 720);
    chart_->setFixedHeight(150);
    describe(chart_, tr("Throughput"));
    progress_->setTextVisible(false);
    progress_->setFixedHeight(6);
    describe(progress_, tr("Progress"));

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(8);
    layout->addWidget(form_);
    layout->addWidget(makeTable(), 1);
    for (QWidget* widget : std::initializer_list<QWidget*>{chart_, progress_, headline_, details_})
        layout->addWidget(widget);
    layout->addLayout(makeButtons());

    previewDelay_.setSingleShot(true);
    previewDelay_.setInterval(kTypingPauseMilliseconds);
    connect(&previewDelay_, &QTimer::timeout, this, [this] { session_->preview(request()); });
    connect(form_, &BatchForm::edited, this, &BatchDialog::previewSoon);
    connect(session_, &BatchSession::changed, this, &BatchDialog::showState);
    form_->showRecipe(recipe_);
    showState();
}

QTableView* BatchDialog::makeTable() {
    auto* sorted = new QSortFilterProxyModel(this);
    sorted->setSourceModel(&session_->items());
    sorted->setSortRole(ItemModel::kSortRole);
    sorted->setDynamicSortFilter(false);  // Rows hold still while their status changes.

    auto* table = new QTableView(this);
    table->setModel(sorted);
    table->setAccessibleName(tr("Files"));
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setTextElideMode(Qt::ElideMiddle);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setDefaultSectionSize(190);
    table->horizontalHeader()->setStretchLastSection(true);
    table->setColumnWidth(ItemModel::StatusColumn, 100);
    table->setSortingEnabled(true);
    table->sortByColumn(ItemModel::StatusColumn, Qt::AscendingOrder);
    connect(&session_->items(), &ItemModel::modelReset, sorted, &QSortFilterProxyModel::invalidate);
    return table;
}

QLayout* BatchDialog::makeButtons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const char* name, const char* picture, const QString& text, const auto& action) {
        auto* button = new QPushButton(picture ? icon(picture) : QIcon(), text, this);
        button->setObjectName(name);
        button->setAutoDefault(false);  // Enter in a field must not start a batch that nobody has previewed.
        connect(button, &QPushButton::clicked, this, action);
        row->addWidget(button);
        return button;
    };
    openFolder_ = add("open", "folder", tr("&Open the folder"), [this] {
        QDesktopServices::openUrl(QUrl::fromLocalFile(QString::fromStdString(request().output)));
    });
    retry_ = add("retry", "reset", tr("&Retry the failures"), [this] { session_->retryFailures(); });
    row->addStretch();
    add("close", nullptr, tr("Close"), [this] { hide(); });
    cancel_ = add("cancel", "stop", tr("&Cancel"), [this] { session_->cancel(); });
    start_ = add("start", nullptr, tr("&Start"), [this] {
        previewDelay_.stop();
        session_->start(request());
    });
    setRole(start_, Role::Primary);
    return row;
}

void BatchDialog::setRecipe(const Recipe& recipe) {
    if (recipe == recipe_) return;
    recipe_ = recipe;
    previewSoon();
}

void BatchDialog::setBackend(const BackendOptions& backend) { backend_ = backend; }

void BatchDialog::setInputFolder(const std::filesystem::path& folder) {
    if (!isRunning() && !folder.empty()) form_->suggestInput(folder);
}

bool BatchDialog::isRunning() const { return session_->isRunning(); }

void BatchDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (session_->phase() != Phase::Finished || session_->recipe() != recipe_) previewSoon();
}

batch::Request BatchDialog::request() const {
    batch::Request request = form_->request();
    request.recipe = recipe_;
    request.backend = backend_;
    return request;
}

void BatchDialog::previewSoon() {
    if (isRunning() || !isVisible()) return;
    form_->showRecipe(recipe_);
    previewDelay_.start();
    showState();
}

void BatchDialog::showState() {
    const Phase phase = session_->phase();
    const ItemModel& items = session_->items();
    const bool ran = isRunning() || phase == Phase::Finished;
    const bool outdated = previewDelay_.isActive();

    // Start always runs what the dialog shows, so a recipe that changed during a run is shown once that has ended.
    if (!isRunning()) form_->showRecipe(recipe_);
    form_->setEnabled(!isRunning());
    headline_->setText(session_->headline());
    setRole(headline_, phase == Phase::Refused ? Role::Bad : Role::Heading);
    details_->setText(session_->details());
    details_->setVisible(!details_->text().isEmpty());
    progress_->setRange(0, std::max(session_->filesToRun(), 1));
    progress_->setValue(session_->filesRun());
    progress_->setVisible(ran);
    chart_->setVisible(ran);
    showChart();

    std::error_code unreadable;
    openFolder_->setEnabled(std::filesystem::is_directory(request().output, unreadable));
    retry_->setEnabled(phase == Phase::Finished && !outdated && items.count(Status::Failed) > 0);
    cancel_->setEnabled(phase == Phase::Running);
    const bool hasWork = items.count(Status::Pending) > 0 || (ran && session_->recipe() != recipe_);
    start_->setEnabled((phase == Phase::Ready || phase == Phase::Finished) && !outdated && hasWork);
    if (std::exchange(wasRunning_, isRunning()) != isRunning()) Q_EMIT runningChanged();
}

void BatchDialog::showChart() {
    chart_->setChart(
        {.x = {.title = tr("Seconds")},
         .y = {.title = tr("Files a second")},
         .series = {{.name = tr("Throughput"), .points = session_->throughput(), .stroke = Stroke::Area}}});
}

}  // namespace warplight::ui
