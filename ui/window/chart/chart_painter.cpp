#include "ui/window/chart/chart_painter.h"

#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace warplight::ui {
namespace {

constexpr double kGap = ChartLayout::kGap;
constexpr double kSwatch = ChartLayout::kSwatch;

QColor faded(QColor colour, double opacity) {
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

/// The middle of a pixel, where a thin line is sharp.
double snapped(double position) { return std::floor(position) + 0.5; }

class ChartPainter {
public:
    ChartPainter(QPainter& painter, const ChartLayout& layout, const Theme& colours)
        : painter_(painter), layout_(layout), chart_(layout.chart), plot_(layout.plot), colours_(colours) {}

    void paintTexts() {
        write(layout_.title, Qt::TextWordWrap, chart_.title, colours_.text, layout_.titleFont);
        write(layout_.subtitle, Qt::TextWordWrap, chart_.subtitle, colours_.muted, layout_.textFont);
        write(layout_.footnote, Qt::TextWordWrap, chart_.footnote, colours_.muted, layout_.smallFont);
        for (std::size_t index = 0; index < layout_.legend.size(); ++index)
            paintKey(chart_.series[index], chart_.series[index].name, layout_.legend[index]);
    }

    void paintAxisAcross() {
        const Axis& axis = layout_.acrossAxis();
        const QRectF below(plot_.left(), plot_.bottom() + 3, plot_.width(), layout_.line);
        for (const double tick : layout_.acrossRuler.ticks()) {
            const double x = snapped(layout_.across(tick));
            stroke({x, plot_.top()}, {x, plot_.bottom()}, faded(colours_.outline, 0.7));
            const QString label = labelOf(axis, tick);
            const double width = widthOf(label);
            writeSmall({std::min(x - width / 2, layout_.whole.right() - width), below.top(), width, below.height()},
                       Qt::AlignCenter, label, colours_.muted);
        }
        writeSmall(below.translated(0, layout_.line + 2), Qt::AlignCenter, axis.title, colours_.muted);
    }

    void paintAxisUp() {
        for (const double tick : layout_.upRuler.ticks()) {
            const double y = snapped(layout_.up(tick));
            stroke({plot_.left(), y}, {plot_.right(), y}, faded(colours_.outline, 0.7));
            writeSmall(
                {QPointF(layout_.whole.left(), y - layout_.line), QPointF(plot_.left() - kGap, y + layout_.line)},
                Qt::AlignRight | Qt::AlignVCenter, labelOf(chart_.y, tick), colours_.muted);
        }
        const double bottom = snapped(plot_.bottom());
        stroke({plot_.left(), bottom}, {plot_.right(), bottom}, faded(colours_.muted, 0.7));

        painter_.save();
        painter_.translate(layout_.whole.left(), plot_.bottom());
        painter_.rotate(-90);
        writeSmall({0, 0, plot_.height(), layout_.line}, Qt::AlignCenter, chart_.y.title, colours_.muted);
        painter_.restore();
    }

    void paintBars() {
        const QFontMetricsF metrics(layout_.smallFont);
        for (int category = 0; category < chart_.categories.size(); ++category) {
            QRectF box = layout_.row(category);
            box.setRight(plot_.left() - kGap);
            writeSmall(box, Qt::AlignRight | Qt::AlignVCenter,
                       metrics.elidedText(chart_.categories[category], Qt::ElideRight, box.width()), colours_.text);
        }
        for (const ChartLayout::Bar& bar : layout_.bars) {
            const QRectF box = bar.box.toRect();
            painter_.fillRect(box, inkOf(*bar.series));
            double end = box.right();
            const double low = layout_.across(bar.point.low);
            const double high = layout_.across(bar.point.high);
            if (high - low >= 4) {  // A shorter whisker would read as a minus sign.
                const double y = snapped(box.center().y());
                stroke({low, y}, {high, y}, colours_.text);
                for (const double x : {snapped(low), snapped(high)}) stroke({x, y - 3}, {x, y + 3}, colours_.text);
                end = std::max(end, high);
            }
            writeSmall({end + kGap - 1, box.top(), 0, box.height()}, Qt::AlignVCenter, bar.label, colours_.text);
        }
        stroke({snapped(plot_.left()) - 1, plot_.top()}, {snapped(plot_.left()) - 1, plot_.bottom()},
               faded(colours_.muted, 0.7));
    }

    void paintLine(const Series& series) {
        if (series.points.empty()) return;
        QPolygonF line;
        QPolygonF spread;
        for (const ChartPoint& point : series.points) {
            const double x = layout_.across(point.x);
            const bool known = point.high > point.low;
            line << QPointF(x, layout_.up(point.y));
            spread.append({x, layout_.up(known ? point.high : point.y)});
            spread.prepend({x, layout_.up(known ? point.low : point.y)});
        }
        if (series.stroke == Stroke::Area)
            spread = line + QList{QPointF(line.back().x(), plot_.bottom()), QPointF(line.front().x(), plot_.bottom())};
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(faded(inkOf(series), 0.2));
        painter_.drawPolygon(spread);
        painter_.setPen(penOf(series));
        painter_.drawPolyline(line);
        if (series.stroke == Stroke::LineAndDots)
            for (const QPointF& point : line) paintDot(series, point, 3.5);
    }

    /// Each label has a line of its own, so that close marks do not overwrite each other.
    void paintMarks() {
        double top = plot_.top() + 2;
        for (const Mark& mark : chart_.marks) {
            const double x = snapped(layout_.across(mark.x));
            if (mark.quiet) {
                stroke({x, plot_.top()}, {x, plot_.bottom()}, QPen(colours_.muted, 1, Qt::DotLine));
                writeSmall({x - kGap, plot_.bottom() - layout_.line - 2, 0, layout_.line}, Qt::AlignRight, mark.label,
                           colours_.muted);
                continue;
            }
            stroke({x, plot_.top()}, {x, plot_.bottom()}, QPen(colours_.text, 1, Qt::DashLine));
            const double width = widthOf(mark.label) + 2 * kGap;
            const QRectF box(x + kGap + width <= plot_.right() ? x + kGap : x - kGap - width, top, width,
                             layout_.line + kGap);
            paintCard(box);
            writeSmall(box, Qt::AlignCenter, mark.label, colours_.text);
            top = box.bottom() + 3;
        }
    }

    void paintReading(const ChartLayout::Reading& reading, QPointF pointer) {
        if (layout_.hasBars()) {
            painter_.fillRect(layout_.row(reading.x), faded(colours_.text, 0.06));
        } else {
            const double x = snapped(layout_.across(reading.x));
            stroke({x, plot_.top()}, {x, plot_.bottom()}, colours_.muted);
        }

        double width = widthOf(reading.heading);
        for (const auto& [series, text] : reading.values) width = std::max(width, 2 * kSwatch + 4 + widthOf(text));
        const double lines = 1 + static_cast<double>(reading.values.size());
        QRectF card(pointer + QPointF(14, 10), QSizeF(width + 2 * kGap, lines * layout_.line + kGap));
        if (card.right() > layout_.whole.right()) card.moveRight(pointer.x() - 14);
        card.moveTo(std::max(card.left(), layout_.whole.left()),
                    std::max(std::min(card.top(), layout_.whole.bottom() - card.height()), layout_.whole.top()));
        paintCard(card);

        QRectF row(card.left() + kGap, card.top() + kGap / 2, width, layout_.line);
        writeSmall(row, Qt::AlignVCenter, reading.heading, colours_.muted);
        for (const auto& [series, text] : reading.values) {
            row.translate(0, layout_.line);
            paintKey(*series, text, row);
        }
    }

private:
    QColor inkOf(const Series& series) const { return colourOf(series.ink, colours_); }
    double widthOf(const QString& text) const { return QFontMetricsF(layout_.smallFont).horizontalAdvance(text); }

    QPen penOf(const Series& series) const {
        if (series.stroke == Stroke::Dashes) return {inkOf(series), 1.5, Qt::DashLine, Qt::FlatCap};
        return {inkOf(series), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
    }

    void write(const QRectF& box, int flags, const QString& text, const QColor& colour, const QFont& font) {
        painter_.setFont(font);
        painter_.setPen(colour);
        painter_.drawText(box, flags | Qt::TextDontClip, text);
    }

    void writeSmall(const QRectF& box, int flags, const QString& text, const QColor& colour) {
        write(box, flags, text, colour, layout_.smallFont);
    }

    void stroke(QPointF from, QPointF to, const QPen& pen) {
        painter_.setPen(pen);
        painter_.drawLine(from, to);
    }

    void paintCard(const QRectF& box) {
        painter_.setPen(colours_.outline);
        painter_.setBrush(colours_.card);
        painter_.drawRoundedRect(QRectF(box.toRect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    }

    /// Each series has a shape as well as a colour, which also survives printing in grey.
    void paintDot(const Series& series, QPointF centre, double radius) {
        constexpr std::array kCorners = {16, 4, 3, 5};
        const int corners = kCorners[(&series - chart_.series.data()) % kCorners.size()];
        QPolygonF shape;
        for (int corner = 0; corner < corners; ++corner) {
            const double angle = 2 * std::numbers::pi * corner / corners;
            shape << centre + (radius + 4. / corners) * QPointF(std::sin(angle), -std::cos(angle));
        }
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(inkOf(series));
        painter_.drawPolygon(shape);
    }

    void paintKey(const Series& series, const QString& text, QRectF box) {
        const double y = std::round(box.center().y());
        const double width = layout_.hasBars() ? kSwatch : 2 * kSwatch;
        if (layout_.hasBars()) {
            painter_.fillRect(QRectF(std::round(box.left()), y - kSwatch / 2, kSwatch, kSwatch), inkOf(series));
        } else {
            stroke({box.left() + 1, y}, {box.left() + width - 1, y}, penOf(series));
            if (series.stroke == Stroke::LineAndDots) paintDot(series, {box.left() + width / 2, y}, 3.5);
        }
        box.setLeft(box.left() + width + 4);
        writeSmall(box, Qt::AlignVCenter, text, colours_.text);
    }

    QPainter& painter_;
    const ChartLayout& layout_;
    const Chart& chart_;
    QRectF plot_;
    const Theme& colours_;
};

}  // namespace

QColor colourOf(Ink ink, const Theme& colours) {
    constexpr std::array<QRgb, 8> kOnLight = {0x0072B2, 0xE69F00, 0x009E73, 0x56B4E9,
                                              0xC44E00, 0xCC79A7, 0x7A7A7A, 0xC4C4C4};
    constexpr std::array<QRgb, 8> kOnDark = {0x2F88DB, 0xF2B134, 0x22B58C, 0x9AD6F7,
                                             0xDB5F22, 0xD990BC, 0x8F8F8F, 0x585858};
    return (colours.dark ? kOnDark : kOnLight)[static_cast<std::size_t>(ink)];
}

void paintChart(QPainter& painter, const ChartLayout& layout, const Theme& colours, std::optional<QPointF> pointer) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    ChartPainter parts(painter, layout, colours);
    parts.paintTexts();
    parts.paintAxisAcross();
    if (layout.hasBars()) {
        parts.paintBars();
    } else {
        parts.paintAxisUp();
        for (const Series& series : layout.chart.series) parts.paintLine(series);
        parts.paintMarks();
    }
    if (const auto reading = pointer ? layout.readingAt(*pointer) : std::nullopt)
        parts.paintReading(*reading, *pointer);
    painter.restore();
}

}  // namespace warplight::ui
