#pragma once

#include <QWidget>

#include "ui/window/canvas/scene.h"

namespace warplight::ui {

/// What lies over the image: captions, the divider, the selection and, at a high zoom, each pixel's values.
class Overlay : public QWidget {
public:
    Overlay(const Scene& scene, QWidget* canvas);

    /// For every change of the scene. It repaints only if something of its own has moved.
    void follow();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// The visible pixels of one pane.
    struct Samples {
        Pane pane;
        QSize imageSize;
        cv::Rect area;
        cv::Mat pixels;
    };

    void readSamples();
    void paintSamples(QPainter& painter, const Samples& samples) const;
    void paintSelection(QPainter& painter, const Pane& pane) const;
    void paintCaption(QPainter& painter, const Pane& pane) const;
    void paintDivider(QPainter& painter) const;
    QRectF toLogical(const QRectF& device) const;

    const Scene& scene_;
    std::vector<Pane> panes_;
    QRectF selection_;
    std::vector<Samples> samples_;
    Worker reader_;
};

}  // namespace warplight::ui
