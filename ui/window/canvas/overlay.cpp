#include "ui/window/canvas/overlay.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "ui/window/model/conversions.h"

namespace warplight::ui {
namespace {

// These lie on the image, so they are the same in both themes.
constexpr QColor kShade(16, 16, 16, 175);
constexpr QColor kInk(245, 245, 245);
constexpr std::array kChannelInks = {QColor(255, 160, 150), QColor(150, 235, 170), QColor(160, 200, 255), kInk};

/// In logical pixels.
double sideForValues(const Format& format) {
    constexpr std::array kWidths = {36., 48., 72.};
    return std::max(kWidths.at(std::to_underlying(format.sample)), 14. * format.channels + 8);
}

}  // namespace

Overlay::Overlay(const Scene& scene, QWidget* canvas) : QWidget(canvas), scene_(scene) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void Overlay::follow() {
    const QRect& pixels = scene_.selection;
    const QRectF selection = pixels.isEmpty() ? QRectF()
                                              : QRectF(scene_.viewport.toPane(pixels.topLeft()),
                                                       scene_.viewport.toPane(QRectF(pixels).bottomRight()));
    const std::vector<Pane> panes = scene_.panes();
    if (panes != panes_ || selection != selection_ || !samples_.empty()) update();
    panes_ = panes;
    selection_ = selection;
    readSamples();
}

void Overlay::readSamples() {
    std::vector<std::pair<Picture, Samples>> wanted;
    for (const Pane& pane : panes_) {
        const Picture picture = scene_.subjectOf(pane.layer).picture;
        if (picture.empty() || pane.layer == Layer::Difference) continue;
        const double side =
            scene_.viewport.placementOf(picture.size()).width() / picture.size().width() / devicePixelRatio();
        if (side < sideForValues(picture.format())) continue;
        const auto [across, down] = scene_.viewport.visibleArea(picture.size());
        wanted.emplace_back(picture,
                            Samples{pane, picture.size(), {across.first, down.first, across.count, down.count}});
    }
    if (wanted.empty()) {
        reader_.cancel();
        samples_.clear();
        return;
    }
    reader_.follow([this, wanted](const Job&) {
        std::vector<Samples> read;
        for (const auto& [picture, samples] : wanted) read.emplace_back(samples).pixels = picture.read(samples.area);
        return [this, read] {
            samples_ = read;
            update();
        };
    });
}

QRectF Overlay::toLogical(const QRectF& device) const {
    return {device.topLeft() / devicePixelRatio(), device.size() / devicePixelRatio()};
}

void Overlay::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    for (const Samples& samples : samples_) paintSamples(painter, samples);
    painter.setFont(font());
    for (const Pane& pane : panes_) {
        painter.setClipRect(toLogical(pane.clip));
        if (!selection_.isEmpty()) paintSelection(painter, pane);
        if (!pane.caption.isEmpty()) paintCaption(painter, pane);
    }
    painter.setClipping(false);
    if (scene_.showsDivider()) paintDivider(painter);
}

void Overlay::paintSamples(QPainter& painter, const Samples& samples) const {
    constexpr int kLine = 13;
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    painter.setClipRect(toLogical(samples.pane.clip));
    const QRectF image = toLogical(scene_.viewport.placementOf(samples.imageSize).translated(samples.pane.origin));
    const QSizeF cell(image.width() / samples.imageSize.width(), image.height() / samples.imageSize.height());
    const int channels = samples.pixels.channels();
    const QSizeF plate(sideForValues(formatOf(samples.pixels).withChannels(1)) - 8, kLine * channels + 2);

    for (int y = 0; y < samples.area.height; ++y) {
        for (int x = 0; x < samples.area.width; ++x) {
            QRectF box({}, plate);
            box.moveCenter(image.topLeft() + QPointF((samples.area.x + x + 0.5) * cell.width(),
                                                     (samples.area.y + y + 0.5) * cell.height()));
            painter.fillRect(box, QColor(16, 16, 16, 140));
            const QStringList texts = sampleTexts(samples.pixels, x, y);
            for (int channel = 0; channel < channels; ++channel) {
                painter.setPen(channels < 3 ? kInk : kChannelInks.at(channel));
                const double indent = (box.width() - painter.fontMetrics().horizontalAdvance(texts[channel])) / 2;
                painter.drawText(box.topLeft() + QPointF(indent, kLine * (channel + 1) - 1), texts[channel]);
            }
        }
    }
}

void Overlay::paintSelection(QPainter& painter, const Pane& pane) const {
    const QRectF box = toLogical(selection_.translated(pane.origin)) & QRectF(rect()).adjusted(-4, -4, 4, 4);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(kShade, 3));
    painter.drawRect(box);
    painter.setPen(QPen(kInk, 1));
    painter.drawRect(box);
}

void Overlay::paintCaption(QPainter& painter, const Pane& pane) const {
    const QRectF room = toLogical(pane.clip).adjusted(10, 10, -10, -10);
    QRectF pill(room.topLeft(), fontMetrics().size(0, pane.caption) + QSize(20, 8));
    if (scene_.showsDivider() && pane == panes_.front()) pill.moveRight(room.right());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(kShade);
    painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(kInk);
    painter.drawText(pill, Qt::AlignCenter, pane.caption);
}

void Overlay::paintDivider(QPainter& painter) const {
    const QPointF middle(toLogical(panes_.back().clip).left(), height() / 2.);
    painter.fillRect(QRectF(middle.x() - 1, 0, 2, height()), kInk);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(kShade, 1));
    painter.setBrush(kInk);
    painter.drawEllipse(middle, 13, 13);
    painter.setPen(QPen(kShade, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (const double side : {-1., 1.})
        painter.drawPolyline(
            QPolygonF({middle + QPointF(3 * side, -4), middle + QPointF(7 * side, 0), middle + QPointF(3 * side, 4)}));
}

}  // namespace warplight::ui
