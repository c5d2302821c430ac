#include "ui/window/speed/study_page.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <algorithm>

#include "app/text.h"
#include "ui/window/chart/chart_view.h"
#include "ui/window/look/theme.h"
#include "ui/window/speed/fade.h"

namespace warplight::ui {
namespace {

QLabel* makeLabel(const std::string& text, Role role) {
    auto* label = new QLabel(QString::fromStdString(text));
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const std::string& text, Role role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    return label;
}

QWidget* makeTable(const Sheet& sheet) {
    auto* card = new QFrame;
    setRole(card, Role::Card);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(12, 7, 12, 7);
    grid->setHorizontalSpacing(20);
    grid->setVerticalSpacing(3);
    const int columns = static_cast<int>(sheet.titles.size());
    const auto addRow = [&](const std::vector<std::string>& cells, Role role) {
        const int row = grid->rowCount();
        for (int column = 0; column < columns; ++column) {
            QLabel* cell = makeLabel(cells[column], role);
            cell->setText(cell->text().replace("  ", " \u2007"));  // Padding stands for a digit.
            grid->addWidget(cell, row, column, sheet.numeric[column] ? Qt::AlignRight : Qt::AlignLeft);
        }
    };
    addRow(sheet.titles, Role::Muted);
    for (const auto& part : sheet.parts) {
        auto* rule = new QFrame;
        rule->setFixedHeight(1);
        setRole(rule, Role::Card);
        grid->addWidget(rule, grid->rowCount(), 0, 1, columns);
        for (const auto& cells : part) addRow(cells, Role::Plain);
    }
    return card;
}

}  // namespace

StudyPage::StudyPage(const QString& purpose, Order order) : order_(order) {
    setWidgetResizable(true);
    showNotice(purpose, false);
}

void StudyPage::showNotice(const QString& text, bool failed) {
    exhibit_.reset();
    stale_ = false;
    figures_ = nullptr;
    QLabel* notice = makeParagraph(text.toStdString(), failed ? Role::Bad : Role::Muted);
    notice->setAlignment(Qt::AlignCenter);
    notice->setMargin(24);
    setWidget(notice);
}

void StudyPage::showFailure(const QString& cause) { showNotice("The study stopped: " + cause, true); }

void StudyPage::showExhibit(Exhibit exhibit, QWidget* view) {
    exhibit_ = std::move(exhibit);
    stale_ = false;
    figures_ = nullptr;
    const Report& report = exhibit_->report;

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->setSpacing(2);
    layout->addWidget(makeParagraph(report.findings.front(), Role::Heading));
    if (report.findings.size() > 1)
        layout->addWidget(makeParagraph(join(std::span(report.findings).subspan(1), " "), Role::Muted));
    layout->addSpacing(8);
    if (view != nullptr) {
        layout->addWidget(view, 1);
    } else {
        layout->addLayout(makeFigures(), 1);
    }
    setWidget(content);
    arrange();
}

QLayout* StudyPage::makeFigures() {
    auto* charts = new QHBoxLayout;
    for (const Chart& chart : exhibit_->charts) {
        auto* view = new ChartView;
        view->setChart(chart);
        view->setAccessibleDescription(QString::fromStdString(exhibit_->report.findings.front()));
        const int rows = chart.kind == Chart::Kind::GroupedBars ? 3 * static_cast<int>(chart.categories.size()) : 0;
        view->setMinimumHeight(std::max(12, 6 + rows) * fontMetrics().height());
        charts->addWidget(view);
    }
    auto* tables = new QVBoxLayout;
    tables->setSpacing(8);
    for (const Sheet& sheet : sheetsOf(exhibit_->report)) tables->addWidget(makeTable(sheet), 0, Qt::AlignLeft);
    tables->addStretch();
    tables_ = tables;

    figures_ = new QHBoxLayout;
    figures_->setSpacing(16);
    figures_->addLayout(tables);
    figures_->insertLayout(order_ == Order::ChartsFirst ? 0 : 1, charts, 1);
    return figures_;
}

void StudyPage::markStale() {
    if (!exhibit_ || stale_) return;
    stale_ = true;
    setFaded(widget(), true);
}

void StudyPage::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    arrange();
}

void StudyPage::arrange() {
    if (figures_ == nullptr) return;
    const auto forCharts = 30 * fontMetrics().height() * std::ssize(exhibit_->charts);
    const bool wide = width() >= tables_->sizeHint().width() + forCharts;
    figures_->setDirection(wide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

}  // namespace warplight::ui
