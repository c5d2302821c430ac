#pragma once

#include <QWidget>
#include <optional>

#include "ui/window/chart/chart.h"

namespace warplight::ui {

/// Shows a chart in the window's theme, with the values under the pointer. It is cheap enough to update live.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    const Chart& chart() const { return chart_; }
    void setChart(Chart chart);

    /// The values that are shown for the pointer's position; empty if there are none.
    QString hoverText() const;

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    Chart chart_;
    std::optional<QPointF> pointer_;
};

}  // namespace warplight::ui
