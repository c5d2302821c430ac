#include "ui/window/canvas/viewport.h"

#include <algorithm>
#include <cmath>

namespace warplight::ui {
namespace {

constexpr double kLargestZoom = 512;
constexpr double kFittedShare = 0.96;

double scaleToFit(QSize size, QSize frame) {
    return std::min(static_cast<double>(frame.width()) / size.width(),
                    static_cast<double>(frame.height()) / size.height());
}

PatchSpan visibleSpan(int pixels, double start, double length, int pane, double margin) {
    const double reduced = std::min<double>(pixels, length);
    const double first = std::clamp(std::floor((-margin * pane - start) * reduced / length), 0., reduced - 1);
    const double end = std::clamp(std::ceil(((1 + margin) * pane - start) * reduced / length), first + 1, reduced);
    return {static_cast<int>(reduced), static_cast<int>(first), static_cast<int>(end - first)};
}

}  // namespace

void Viewport::setPaneSize(QSize size) {
    pane_ = size.expandedTo({1, 1});
    keepInView();
}

void Viewport::setImageSize(QSize size) {
    image_ = size.expandedTo({1, 1});
    keepInView();
}

double Viewport::fittingZoom() const { return std::min(kFittedShare * scaleToFit(image_, pane_), kLargestZoom); }

double Viewport::zoom() const { return fitted_ ? fittingZoom() : zoom_; }

void Viewport::fit() {
    fitted_ = true;
    keepInView();
}

void Viewport::zoomAbout(QPointF anchor, double zoom) {
    const QPointF fromMiddle = anchor - QRectF({}, pane_).center();
    const QPointF held =
        QPointF(centre_.x() * image_.width(), centre_.y() * image_.height()) + fromMiddle / this->zoom();
    zoom = std::clamp(zoom, std::min(fittingZoom() / 4, 1.), kLargestZoom);
    centreOn(held - fromMiddle / zoom, zoom);
}

void Viewport::panBy(QPointF shift) {
    centre_ -= QPointF(shift.x() / image_.width(), shift.y() / image_.height()) / zoom();
    keepInView();
}

void Viewport::centreOn(QPointF imagePoint, double zoom) {
    fitted_ = false;
    zoom_ = zoom;
    centre_ = {imagePoint.x() / image_.width(), imagePoint.y() / image_.height()};
    keepInView();
}

void Viewport::keepInView() {
    centre_ = fitted_ ? QPointF(0.5, 0.5) : QPointF(std::clamp(centre_.x(), 0., 1.), std::clamp(centre_.y(), 0., 1.));
}

QRectF Viewport::placementOf(QSize size) const {
    const QSizeF frame = QSizeF(image_) * zoom();
    const QSizeF shown = QSizeF(size) * zoom() * scaleToFit(size, image_);
    const QPointF middle =
        QRectF({}, pane_).center() + QPointF((0.5 - centre_.x()) * frame.width(), (0.5 - centre_.y()) * frame.height());
    return {std::round(middle.x() - shown.width() / 2), std::round(middle.y() - shown.height() / 2),
            std::max(std::round(shown.width()), 1.), std::max(std::round(shown.height()), 1.)};
}

QPointF Viewport::toImage(QPointF panePoint) const {
    const QRectF place = placement();
    return {(panePoint.x() - place.x()) * image_.width() / place.width(),
            (panePoint.y() - place.y()) * image_.height() / place.height()};
}

QPointF Viewport::toPane(QPointF imagePoint) const {
    const QRectF place = placement();
    return {place.x() + imagePoint.x() * place.width() / image_.width(),
            place.y() + imagePoint.y() * place.height() / image_.height()};
}

PatchArea Viewport::visibleArea(QSize size, double margin) const {
    const QRectF place = placementOf(size);
    return {visibleSpan(size.width(), place.x(), place.width(), pane_.width(), margin),
            visibleSpan(size.height(), place.y(), place.height(), pane_.height(), margin)};
}

}  // namespace warplight::ui
