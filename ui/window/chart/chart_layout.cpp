#include "ui/window/chart/chart_layout.h"

#include <QFontInfo>
#include <QFontMetricsF>
#include <algorithm>
#include <cmath>
#include <map>

namespace warplight::ui {
namespace {

constexpr double kRoomForATickAcross = 68;
constexpr double kRoomForATickUp = 22;

QFont resized(QFont font, double factor, QFont::Weight weight = QFont::Normal) {
    font.setPixelSize(qRound(QFontInfo(font).pixelSize() * factor));
    font.setWeight(weight);
    return font;
}

double wrappedHeight(const QString& text, const QFont& font, double width) {
    if (text.isEmpty()) return 0;
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), Qt::TextWordWrap, text).height() + 2;
}

double widest(const QStringList& texts, const QFont& font) {
    const QFontMetricsF metrics(font);
    double width = 0;
    for (const QString& text : texts) width = std::max(width, metrics.horizontalAdvance(text));
    return std::ceil(width);
}

double widest(const Axis& axis, const std::vector<double>& values, const QFont& font) {
    QStringList labels;
    for (const double value : values) labels << labelOf(axis, value);
    return widest(labels, font);
}

/// The values that the y axis has to reach.
std::vector<double> extentsOf(const Chart& chart) {
    std::vector<double> extents;
    std::map<double, double> stacks;
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            extents.push_back(chart.kind == Chart::Kind::StackedBars ? stacks[point.x] += point.y : point.y);
            if (point.high > point.low) extents.insert(extents.end(), {point.low, point.high});
        }
    }
    return extents;
}

const ChartPoint* pointAt(const Series& series, double x) {
    const auto found = std::ranges::find(series.points, x, &ChartPoint::x);
    return found == series.points.end() ? nullptr : &*found;
}

}  // namespace

ChartLayout::ChartLayout(const Chart& shown, const QFont& font, const QRectF& bounds)
    : chart(shown),
      titleFont(resized(font, 1.1, QFont::DemiBold)),
      textFont(resized(font, 1)),
      smallFont(resized(font, 0.9)),
      line(std::ceil(QFontMetricsF(smallFont).height())),
      whole(bounds),
      footnote(bounds) {
    footnote.setTop(whole.bottom() - wrappedHeight(chart.footnote, smallFont, whole.width()));
    QRectF room = whole;
    room.setTop(placeHeader());
    room.setBottom(footnote.top() - (chart.footnote.isEmpty() ? 0 : 2 * kGap) - line - 3 -
                   (acrossAxis().title.isEmpty() ? 0 : line + 2));
    if (hasBars()) {
        placeBars(room);
    } else {
        placeLines(room);
    }
}

double ChartLayout::placeHeader() {
    title = {whole.topLeft(), QSizeF(whole.width(), wrappedHeight(chart.title, titleFont, whole.width()))};
    subtitle = {title.bottomLeft(), QSizeF(whole.width(), wrappedHeight(chart.subtitle, textFont, whole.width()))};
    QPointF next(whole.left(), subtitle.bottom() + (subtitle.bottom() > whole.top() ? kGap : 0));
    if (chart.series.size() < 2) return next.y();

    for (const Series& series : chart.series) {
        const double width = (hasBars() ? 1 : 2) * kSwatch + 4 + widest({series.name}, smallFont);
        if (next.x() + width > whole.right() && !legend.empty()) next = {whole.left(), next.y() + line + 2};
        legend.emplace_back(next, QSizeF(width, line));
        next.rx() += width + (hasBars() ? 1.5 : 2.5) * kGap;
    }
    return next.y() + line + (chart.title.isEmpty() ? 3 : 1.5 * kGap);
}

void ChartLayout::placeLines(QRectF room) {
    room.setTop(room.top() + line / 2);
    std::vector<double> heights = extentsOf(chart);
    if (!chart.y.logarithmic && !heights.empty()) heights.push_back(1.06 * std::ranges::max(heights));
    upRuler = Ruler(chart.y, heights, static_cast<int>(room.height() / kRoomForATickUp));

    const double left =
        widest(chart.y, upRuler.ticks(), smallFont) + kGap + (chart.y.title.isEmpty() ? 0 : line + kGap);
    plot = room.adjusted(left, 0, -2 * kGap, 0);
    std::vector<double> places;
    for (const Series& series : chart.series)
        for (const ChartPoint& point : series.points) places.push_back(point.x);
    acrossRuler = Ruler(chart.x, places, static_cast<int>(plot.width() / kRoomForATickAcross));
}

void ChartLayout::placeBars(QRectF room) {
    std::vector<double> lengths = extentsOf(chart);
    const double left = std::min(widest(chart.categories, smallFont) + kGap + 1, room.width() / 3);
    plot = room.adjusted(left, 0, -widest(chart.y, lengths, smallFont) - kGap, 0);
    // A logarithmic axis has no zero, so it starts far enough down for the shortest bar to show.
    if (chart.y.logarithmic && !lengths.empty()) lengths.push_back(std::ranges::min(lengths) / 3);
    acrossRuler = Ruler(chart.y, lengths, static_cast<int>(plot.width() / kRoomForATickAcross) + 1);
    for (int category = 0; category < chart.categories.size(); ++category) placeBarsOf(category);
}

void ChartLayout::placeBarsOf(int category) {
    constexpr double kThinnest = 2;  // So that a kernel beside a whole second of CPU time does not vanish.
    std::vector<Bar> own;
    for (const Series& series : chart.series)
        if (const ChartPoint* point = pointAt(series, category)) own.push_back({&series, *point});

    const bool stacked = chart.kind == Chart::Kind::StackedBars;
    const double lanes = stacked ? 1 : static_cast<double>(own.size());
    const double lane = std::min(row(category).height() * 0.82 / lanes, stacked ? 34. : 20.);
    QPointF corner(plot.left(), row(category).center().y() - lane * lanes / 2);
    double total = 0;
    for (Bar& bar : own) {
        total = bar.point.y + (stacked ? total : 0);
        bar.box = {corner, QSizeF(std::max(across(total) - corner.x(), kThinnest), lane - 1)};
        if (stacked ? &bar == &own.back() : lane >= 0.7 * line) bar.label = labelOf(chart.y, total);
        corner += stacked ? QPointF(bar.box.width(), 0) : QPointF(0, lane);
        bars.push_back(bar);
    }
}

QRectF ChartLayout::row(double category) const {
    const double height = plot.height() / static_cast<double>(std::max<qsizetype>(chart.categories.size(), 1));
    return {whole.left(), plot.top() + category * height, whole.width(), height};
}

std::optional<ChartLayout::Reading> ChartLayout::readingAt(QPointF pointer) const {
    if (pointer.y() < plot.top() || pointer.y() > plot.bottom()) return {};
    const auto distance = [&](double x) {
        return std::abs(hasBars() ? row(x).center().y() - pointer.y() : across(x) - pointer.x());
    };
    std::optional<double> nearest;
    for (const Series& series : chart.series)
        for (const ChartPoint& point : series.points)
            if (!nearest || distance(point.x) < distance(*nearest)) nearest = point.x;
    if (!nearest) return {};

    Reading reading{*nearest, hasBars()
                                  ? chart.categories.value(qRound(*nearest))
                                  : (chart.x.title.isEmpty() ? "" : chart.x.title + ": ") + labelOf(chart.x, *nearest)};
    for (const Series& series : chart.series) {
        const ChartPoint* point = pointAt(series, *nearest);
        if (point == nullptr) continue;
        QString text = (series.name.isEmpty() ? "" : series.name + ": ") + labelOf(chart.y, point->y);
        if (point->high > point->low)
            text += QString(" (%1 to %2)").arg(labelOf(chart.y, point->low), labelOf(chart.y, point->high));
        reading.values.emplace_back(&series, text);
    }
    return reading;
}

}  // namespace warplight::ui
