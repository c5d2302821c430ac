#include "ui/window/chart/chart_view.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/window/chart/chart_painter.h"

namespace warplight::ui {

ChartView::ChartView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartView::setChart(Chart chart) {
    chart_ = std::move(chart);
    if (!chart_.title.isEmpty()) setAccessibleName(chart_.title);
    update();
}

QString ChartView::hoverText() const {
    const auto reading = pointer_ ? ChartLayout(chart_, font(), contentsRect()).readingAt(*pointer_) : std::nullopt;
    if (!reading) return {};
    QStringList lines = {reading->heading};
    for (const auto& [series, text] : reading->values) lines << text;
    return lines.join('\n');
}

QSize ChartView::sizeHint() const { return {420, 220}; }

QSize ChartView::minimumSizeHint() const { return {220, 5 * fontMetrics().height()}; }

void ChartView::paintEvent(QPaintEvent*) {
    if (chart_.series.empty()) return;
    QPainter painter(this);
    paintChart(painter, ChartLayout(chart_, font(), contentsRect()), theme(), pointer_);
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    update();
}

void ChartView::leaveEvent(QEvent*) {
    pointer_.reset();
    update();
}

}  // namespace warplight::ui
