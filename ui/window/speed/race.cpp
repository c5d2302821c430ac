#include "ui/window/speed/race.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "app/compare/findings.h"
#include "app/compare/units.h"
#include "ui/window/chart/chart_painter.h"
#include "ui/window/speed/exhibit.h"

namespace warplight::ui {
namespace {

constexpr double kStripHeight = 5;

QImage previewOf(const Image& image) {
    constexpr double kLongestSide = 1000;
    const Format format = image.format();
    const double scale = std::min(kLongestSide / std::max(format.width, format.height), 1.);
    const cv::Size size(std::max(cvRound(format.width * scale), 1), std::max(cvRound(format.height * scale), 1));
    cv::Mat small;
    cv::resize(image.pixels, small, size, 0, 0, cv::INTER_AREA);

    std::vector<cv::Mat> planes;
    cv::split(small, planes);
    const Levels& levels = image.content.levels;
    for (int channel = 0; cv::Mat& plane : planes) {
        const Levels range = channel++ < format.colourChannels() ? levels : Levels{0, fullScale(format.sample)};
        plane.convertTo(plane, CV_8U, 255 / range.span(), -255 * range.black / range.span());
    }
    if (format.colourChannels() == 1) planes.insert(planes.begin(), 2, cv::Mat(planes.front()));
    cv::merge(planes, small);
    const auto layout = format.hasAlpha() ? QImage::Format_RGBA8888 : QImage::Format_RGB888;
    return QImage(small.data, small.cols, small.rows, static_cast<qsizetype>(small.step), layout)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

QRectF fitted(const QImage& image, const QRectF& bounds) {
    QRectF box({}, QSizeF(image.size()).scaled(bounds.size(), Qt::KeepAspectRatio));
    box.moveCenter(bounds.center());
    return box;
}

}  // namespace

double slowdownFor(double seconds) {
    const double most = std::max(5 / seconds, 1.);
    const double decade = std::pow(10., std::floor(std::log10(most)));
    return decade * (most >= 5 * decade ? 5 : most >= 2 * decade ? 2 : 1);
}

Race makeRace(const Task& task, const Compared& compared) {
    const Sides sides(compared.figures.hasGpu(), compared.figures.threads);
    Race race{previewOf(task.source),
              {{{QString::fromStdString(sides.baseline), previewOf(compared.baseline)},
                {QString::fromStdString(sides.challenger), previewOf(compared.challenger)}}}};
    for (const Series& phase : pairedBars(compared.figures).series) {
        Race::Lane& lane = race.lanes[phase.points.front().x == 0 ? 0 : 1];
        lane.phases.emplace_back(phase.ink, phase.points.front().y);
        lane.seconds += phase.points.front().y;
    }
    race.slowdown = slowdownFor(race.slowest());
    return race;
}

RaceView::RaceView(QWidget* parent) : QWidget(parent) {
    setAccessibleName("Race");
    setMinimumHeight(150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    clock_.setStartValue(0.);
    connect(&clock_, &QVariantAnimation::valueChanged, this, qOverload<>(&QWidget::update));
}

void RaceView::play(Race race) {
    race_ = std::move(race);
    clock_.setEndValue(race_.slowest());
    clock_.setDuration(qRound(1000 * race_.slowest() * race_.slowdown));
    replay();
}

void RaceView::replay() {
    clock_.stop();
    clock_.start();
}

double RaceView::progressOf(int lane) const {
    return std::min(clock_.currentValue().toDouble() / race_.lanes[lane].seconds, 1.);
}

void RaceView::paintEvent(QPaintEvent*) {
    if (race_.source.isNull()) return;
    constexpr double kBetween = 16;
    const double text = fontMetrics().height() + 4 + kStripHeight;
    const double half = (width() - kBetween) / 2;
    const QSizeF picture = QSizeF(race_.source.size()).scaled(half, height() - text, Qt::KeepAspectRatio);
    const QSizeF lane(std::clamp(picture.width(), std::min(half, 16. * fontMetrics().height()), half),
                      picture.height() + text);

    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    paintLane(painter, 0, QRectF(QPointF(half - lane.width(), 0), lane).toRect());
    paintLane(painter, 1, QRectF(QPointF(half + kBetween, 0), lane).toRect());
}

void RaceView::paintLane(QPainter& painter, int index, QRectF bounds) const {
    const Race::Lane& lane = race_.lanes[index];
    const double progress = progressOf(index);
    const bool won = progress == 1 && lane.seconds < race_.slowest();
    painter.setPen(theme().text);
    painter.drawText(bounds, Qt::AlignLeft, lane.name);
    painter.setPen(won ? theme().good : progress == 1 ? theme().text : theme().muted);
    painter.drawText(bounds, Qt::AlignRight,
                     (won ? "✓ " : "") + QString::fromStdString(formatSeconds(progress * lane.seconds)));

    bounds.setTop(bounds.top() + fontMetrics().height() + 4);
    const double front = bounds.left() + progress * bounds.width();
    const QRectF picture = bounds.adjusted(0, 0, 0, -kStripHeight);
    QColor veil = theme().canvas;
    veil.setAlphaF(0.7F);
    painter.drawImage(fitted(race_.source, picture), race_.source);
    painter.fillRect(picture, veil);
    painter.fillRect(QRectF(picture.bottomLeft(), bounds.bottomRight()), theme().outline);

    painter.setClipRect(QRectF(bounds.topLeft(), QPointF(front, bounds.bottom())));
    painter.fillRect(picture, theme().canvas);
    painter.drawImage(fitted(lane.result, picture), lane.result);
    QRectF strip(picture.bottomLeft(), QSizeF(0, kStripHeight));
    for (const auto& [ink, seconds] : lane.phases) {
        strip = {strip.topRight(), QSizeF(seconds / lane.seconds * bounds.width(), kStripHeight)};
        painter.fillRect(strip, colourOf(ink, theme()));
    }
    if (progress < 1) painter.fillRect(QRectF(front - 2, bounds.top(), 2, bounds.height()), theme().text);
    painter.setClipping(false);
}

// An animation must not take time from the next measurement.
void RaceView::hideEvent(QHideEvent*) { clock_.setCurrentTime(clock_.duration()); }

}  // namespace warplight::ui
