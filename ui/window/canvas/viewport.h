#pragma once

#include <QRectF>

#include "gpu/display/patch_math.h"

namespace warplight::ui {

/// Zoom and pan: where an image lies in a pane. Every length on the screen is in device pixels.
class Viewport {
public:
    void setPaneSize(QSize size);
    /// Keeps the zoom, or the fit, and the relative place.
    void setImageSize(QSize size);
    QSize paneSize() const { return pane_; }
    QSize imageSize() const { return image_; }

    /// Device pixels for each pixel of the image.
    double zoom() const;
    bool fitted() const { return fitted_; }
    void fit();
    /// What lies under `anchor` stays there.
    void zoomAbout(QPointF anchor, double zoom);
    void panBy(QPointF shift);
    void centreOn(QPointF imagePoint, double zoom);

    /// On whole pixels, so that 100% is exact.
    QRectF placement() const { return placementOf(image_); }
    /// An image of another size is fitted into the first one's frame.
    QRectF placementOf(QSize size) const;
    QPointF toImage(QPointF panePoint) const;
    QPointF toPane(QPointF imagePoint) const;

    /// The texels of an image of this size that the pane shows, and `margin` panes more on each side.
    PatchArea visibleArea(QSize size, double margin = 0) const;

private:
    double fittingZoom() const;
    void keepInView();

    QSize pane_{1, 1};
    QSize image_{1, 1};
    bool fitted_ = true;
    double zoom_ = 1;
    QPointF centre_{0.5, 0.5};  ///< The point in the middle of the pane, as shares of the image's sides.
};

}  // namespace warplight::ui
