#pragma once

#include <QWidget>

#include "app/image/histogram.h"

class QComboBox;

namespace warplight::ui {

/// The result's histogram in colour, over the original's in grey.
class HistogramView : public QWidget {
public:
    HistogramView();

    void showCounts(const Histogram& before, const Histogram& after);
    /// For the panel's heading: the channel, the scale and the cumulative curve.
    QList<QWidget*> tools() const { return tools_; }

    QSize sizeHint() const override { return {330, 104}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// The channels of a histogram that are chosen.
    std::vector<int> channelsOf(const Histogram& histogram) const;
    double tallestShare() const;
    void paintLegend(QPainter& painter, const QRectF& line) const;

    Histogram before_;
    Histogram after_;
    QComboBox* channel_;
    QAction* logarithmic_;
    QAction* cumulative_;
    QList<QWidget*> tools_;
};

}  // namespace warplight::ui
