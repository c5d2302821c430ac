#pragma once

#include <QFont>
#include <QRectF>
#include <optional>

#include "ui/window/chart/ruler.h"

namespace warplight::ui {

/// Where each part of a chart goes within a rectangle. The chart must outlive it.
struct ChartLayout {
    ChartLayout(const Chart& shown, const QFont& font, const QRectF& bounds);

    struct Bar {
        const Series* series;
        ChartPoint point;
        QRectF box;
        QString label;  ///< Empty inside a stack, whose last bar gives the total.
    };

    /// The values that belong together: those at one x, or in one category.
    struct Reading {
        double x = 0;
        QString heading;
        std::vector<std::pair<const Series*, QString>> values;
    };

    bool hasBars() const { return chart.kind != Chart::Kind::Lines; }
    const Axis& acrossAxis() const { return hasBars() ? chart.y : chart.x; }
    double across(double value) const { return plot.left() + acrossRuler.shareOf(value) * plot.width(); }
    double up(double value) const { return plot.bottom() - upRuler.shareOf(value) * plot.height(); }
    QRectF row(double category) const;
    std::optional<Reading> readingAt(QPointF pointer) const;

    static constexpr double kGap = 6;
    static constexpr double kSwatch = 10;

    const Chart& chart;
    QFont titleFont;
    QFont textFont;
    QFont smallFont;
    double line = 0;  ///< The height of a line of small text.

    QRectF whole;
    QRectF title;
    QRectF subtitle;
    std::vector<QRectF> legend;  ///< One for each series, unless there is only one.
    QRectF plot;
    QRectF footnote;
    Ruler acrossRuler;
    Ruler upRuler;  ///< Only for lines.
    std::vector<Bar> bars;

private:
    double placeHeader();
    void placeLines(QRectF room);
    void placeBars(QRectF room);
    void placeBarsOf(int category);
};

}  // namespace warplight::ui
