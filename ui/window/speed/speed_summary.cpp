#include "ui/window/speed/speed_summary.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <algorithm>

#include "app/compare/findings.h"
#include "app/compare/units.h"
#include "ui/window/chart/chart_view.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"
#include "ui/window/speed/exhibit.h"
#include "ui/window/speed/fade.h"

namespace warplight::ui {
namespace {

QString speedUp(const Timing& slower, const Timing& faster, const QString& name) {
    return QString("<big><b>%1</b></big>&nbsp;%2")
        .arg(QString::fromStdString(formatRatio(slower.median / faster.median)), name);
}

QString capitalized(QString text) { return text.replace(0, 1, text.left(1).toUpper()); }

}  // namespace

SpeedSummary::SpeedSummary(QWidget* parent)
    : QWidget(parent),
      state_(new QLabel),
      message_(new QLabel),
      figures_(new QWidget),
      bars_(new ChartView),
      speedUps_{new QLabel, new QLabel},
      badge_(new QToolButton) {
    state_->setObjectName("state");
    setRole(state_, Role::Muted);
    setRole(message_, Role::Muted);
    message_->setTextFormat(Qt::PlainText);
    message_->setWordWrap(true);
    bars_->setAccessibleName("Time on each side");
    bars_->setFixedHeight(5 * fontMetrics().height());
    badge_->setObjectName("badge");
    badge_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    badge_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(badge_, &QToolButton::clicked, this, [this] { Q_EMIT differenceRequested(where_); });

    auto* speedUps = new QHBoxLayout;
    speedUps->addWidget(speedUps_[0]);
    speedUps->addWidget(speedUps_[1], 0, Qt::AlignRight);
    auto* figures = new QVBoxLayout(figures_);
    figures->setContentsMargins({});
    figures->setSpacing(4);
    figures->addWidget(bars_);
    figures->addLayout(speedUps);
    figures->addWidget(badge_);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 4, 10, 8);
    layout->setSpacing(2);
    layout->addLayout(makeHeader());
    layout->addWidget(message_);
    layout->addWidget(figures_);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    showMessage("The times appear once there is a result.");
}

QLayout* SpeedSummary::makeHeader() {
    auto* heading = new QLabel("Speed");
    setRole(heading, Role::Heading);
    auto* more = new QToolButton;
    more->setObjectName("more");
    more->setIcon(icon("speed"));
    more->setText("Study");
    more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    describe(more, "Study the speed", "Measure, Race, Sweep, Amdahl's law and Devices");
    connect(more, &QToolButton::clicked, this, &SpeedSummary::panelRequested);

    auto* header = new QHBoxLayout;
    header->setSpacing(8);
    header->addWidget(heading);
    header->addWidget(state_, 1);
    header->addWidget(more);
    return header;
}

void SpeedSummary::showComparison(const Comparison& comparison) {
    if (comparison.steps.empty()) {
        showMessage("Add a filter to compare the times.");
        return;
    }
    const QString conclusion = QString::fromStdString(findingsOf(comparison).front());
    bars_->setChart(pairedBars(comparison));
    bars_->setAccessibleDescription(conclusion);
    if (comparison.hasGpu()) {
        speedUps_[0]->setText(speedUp(comparison.allThreads(), comparison.kernels(), "kernels alone"));
        speedUps_[1]->setText(speedUp(comparison.allThreads(), comparison.withTransfers(), "with transfers"));
    } else {
        speedUps_[0]->setText(speedUp(comparison.oneThread(), comparison.allThreads(), "all threads against one"));
        speedUps_[1]->clear();
    }
    for (QLabel* label : speedUps_) label->setToolTip(conclusion);
    showAgreement(comparison);

    const double gain = comparison.baseline().median / comparison.challenger().median;
    state_->setText(!comparison.hasGpu() ? "CPU only"
                    : isTie(gain)        ? "A tie"
                    : gain > 1           ? "The GPU wins"
                                         : "The CPU wins");
    message_->hide();
    figures_->show();
    setStale(false);
}

void SpeedSummary::showAgreement(const Comparison& comparison) {
    const auto wrong =
        std::ranges::find_if(comparison.steps, [](const auto& step) { return !step.difference.tolerable; });
    const bool agrees = wrong == comparison.steps.end();
    const Difference& shown = agrees ? comparison.endToEnd : wrong->difference;
    const QString figures = capitalized(QString::fromStdString(summaryOf(shown)));
    badge_->setText(agrees ? figures
                           : QString("Step %1 is beyond its tolerance\n%2").arg(wrong->index + 1).arg(figures));
    badge_->setIcon(icon(agrees ? "check" : "warning"));
    setRole(badge_, !agrees ? Role::Bad : shown.identical() ? Role::Good : Role::Plain);
    describe(badge_, badge_->text(),
             QString::fromStdString(agreementOf(comparison)) + (shown.identical() ? "" : "\nClick to see where."));
    const cv::Point where = comparison.endToEnd.identical() ? shown.where : comparison.endToEnd.where;
    where_ = {where.x, where.y};
}

void SpeedSummary::markStale() {
    if (stale_ || figures_->isHidden()) return;
    state_->setText("Out of date");
    setStale(true);
}

void SpeedSummary::showMessage(const QString& message) {
    message_->setText(message);
    message_->show();
    figures_->hide();
    state_->clear();
    setStale(false);
}

void SpeedSummary::setStale(bool stale) {
    stale_ = stale;
    setFaded(figures_, stale);
}

}  // namespace warplight::ui
