#include "ui/window/canvas/canvas.h"

#include <QMouseEvent>
#include <QOpenGLContext>
#include <cmath>

#include "ui/window/canvas/overlay.h"

namespace warplight::ui {

Canvas::Canvas(QWidget* parent) : QOpenGLWidget(parent), overlay_(new Overlay(scene_, this)) {
    // In a window of its own, the image is not composed again whenever a slider or the histogram repaints.
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    setAttribute(Qt::WA_NativeWindow);
    setAccessibleName("Image");
    setAccessibleDescription("Scroll to zoom, drag to pan, and drag with Shift to measure a rectangle");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(320, 200);
}

Canvas::~Canvas() {
    if (context() != nullptr) context()->disconnect(this);
    releaseRenderer();
    delete overlay_;  // Before the scene that it refers to.
}

void Canvas::edit(const std::function<void(Scene&)>& change) {
    change(scene_);
    scene_.layOut();
    settled_ = false;
    update();
    overlay_->follow();
    Q_EMIT sceneChanged();
    reportCursor();
}

void Canvas::zoomTo(double zoom) {
    const QPointF anchor =
        cursor_ ? *cursor_ - scene_.paneAt(*cursor_).origin : QRectF({}, scene_.viewport.paneSize()).center();
    edit([&](Scene& scene) { scene.viewport.zoomAbout(anchor, zoom); });
}

void Canvas::setSelecting(bool selecting) {
    selecting_ = selecting;
    setCursor(selecting ? Qt::CrossCursor : Qt::ArrowCursor);
}

void Canvas::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Canvas::releaseRenderer, Qt::DirectConnection);
    try {
        renderer_ = std::make_unique<Renderer>();
        connect(renderer_.get(), &Renderer::changed, this, qOverload<>(&QWidget::update), Qt::QueuedConnection);
        connect(renderer_.get(), &Renderer::failed, this, &Canvas::failed);
    } catch (const std::exception& error) {
        Q_EMIT failed(error.what());
    }
}

void Canvas::releaseRenderer() {
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

void Canvas::paintGL() {
    if (!renderer_) return;
    settled_ = renderer_->draw(scene_, devicePixelRatio());
    if (std::exchange(path_, renderer_->path()) != path_)
        QMetaObject::invokeMethod(this, &Canvas::displayPathChanged, Qt::QueuedConnection);
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::DevicePixelRatioChange) {
        overlay_->resize(size());
        edit([&](Scene& scene) { scene.size = size() * devicePixelRatio(); });
    }
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture) zoomTo(scene_.viewport.zoom() * (1 + gesture->value()));
    }
    return QOpenGLWidget::event(event);
}

Canvas::Drag Canvas::dragAt(QPointF point, Qt::KeyboardModifiers modifiers) const {
    if (modifiers.testFlag(Qt::ShiftModifier)) return Drag::Select;
    const double grip = 12 * devicePixelRatio();
    if (scene_.showsDivider() && std::abs(point.x() - scene_.wipe * scene_.size.width()) < grip) return Drag::Wipe;
    return selecting_ ? Drag::Select : Drag::Pan;
}

QPoint Canvas::pixelAt(QPointF point, QPoint paneOrigin) const {
    const QPointF exact = scene_.viewport.toImage(point - paneOrigin + QPointF(0.5, 0.5));
    return {qFloor(exact.x()), qFloor(exact.y())};
}

void Canvas::reportCursor() {
    if (cursor_) Q_EMIT hovered(pixelAt(*cursor_, scene_.paneAt(*cursor_).origin));
}

void Canvas::track(const QSinglePointEvent& event) {
    cursor_ = event.position() * devicePixelRatio();
    reportCursor();
    const Drag drag = drag_ != Drag::None ? drag_ : dragAt(*cursor_, event.modifiers());
    setCursor(drag == Drag::Wipe     ? Qt::SplitHCursor
              : drag == Drag::Select ? Qt::CrossCursor
              : drag_ == Drag::Pan   ? Qt::ClosedHandCursor
                                     : Qt::ArrowCursor);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double kEighthsToDouble = 3 * 120;
    track(*event);
    zoomTo(scene_.viewport.zoom() * std::exp2(event->angleDelta().y() / kEighthsToDouble));
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::RightButton) return;
    const QPointF point = event->position() * devicePixelRatio();
    drag_ = event->button() == Qt::LeftButton ? dragAt(point, event->modifiers()) : Drag::Pan;
    dragOrigin_ = scene_.paneAt(point).origin;
    anchor_ = pixelAt(point, dragOrigin_);
    if (drag_ == Drag::Select) edit([](Scene& scene) { scene.selection = {}; });
    track(*event);
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position() * devicePixelRatio();
    if (drag_ == Drag::Pan) edit([&](Scene& scene) { scene.viewport.panBy(point - cursor_.value_or(point)); });
    if (drag_ == Drag::Wipe) edit([&](Scene& scene) { scene.wipe = point.x() / scene.size.width(); });
    if (drag_ == Drag::Select)
        edit([&](Scene& scene) { scene.selection = QRect::span(anchor_, pixelAt(point, dragOrigin_)); });
    track(*event);
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    drag_ = Drag::None;
    track(*event);
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
    track(*event);
    if (scene_.viewport.fitted()) {
        zoomTo(1);
    } else {
        edit([](Scene& scene) { scene.viewport.fit(); });
    }
}

void Canvas::leaveEvent(QEvent*) {
    cursor_.reset();
    Q_EMIT hovered({});
}

}  // namespace warplight::ui
