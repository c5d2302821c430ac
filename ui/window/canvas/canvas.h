#pragma once

#include <QMouseEvent>
#include <QOpenGLWidget>

#include "ui/window/canvas/renderer.h"

namespace warplight::ui {

class Overlay;

/// Shows a scene, and lets the mouse zoom, pan, wipe and select in it.
class Canvas : public QOpenGLWidget {
    Q_OBJECT

public:
    explicit Canvas(QWidget* parent = nullptr);
    ~Canvas() override;

    const Scene& scene() const { return scene_; }
    void edit(const std::function<void(Scene&)>& change);

    /// About the cursor if it is over the canvas, and else about the middle.
    void zoomTo(double zoom);
    /// Whether a plain drag selects. With Shift, one always does.
    void setSelecting(bool selecting);

    /// Whether the last frame showed the scene as it is now, at full sharpness.
    bool isSettled() const { return settled_; }
    const DisplayPath& displayPath() const { return path_; }

Q_SIGNALS:
    void sceneChanged();
    void displayPathChanged();
    /// The pixel of the result under the cursor.
    void hovered(std::optional<QPoint> pixel);
    void failed(const QString& message);

protected:
    void initializeGL() override;
    void paintGL() override;
    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Pan, Wipe, Select };

    void releaseRenderer();
    Drag dragAt(QPointF point, Qt::KeyboardModifiers modifiers) const;
    QPoint pixelAt(QPointF point, QPoint paneOrigin) const;
    void track(const QSinglePointEvent& event);
    void reportCursor();

    Scene scene_;
    std::unique_ptr<Renderer> renderer_;
    DisplayPath path_;
    Overlay* overlay_;
    bool settled_ = false;
    bool selecting_ = false;

    // In device pixels.
    std::optional<QPointF> cursor_;
    Drag drag_ = Drag::None;
    QPoint dragOrigin_;  ///< Of the pane in which the drag began.
    QPoint anchor_;      ///< The pixel at which a selection began.
};

}  // namespace warplight::ui
