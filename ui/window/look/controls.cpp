#include "ui/window/look/controls.h"

#include <QHBoxLayout>
#include <QStyleOptionSlider>
#include <QStylePainter>

#include "ui/window/look/icon.h"

namespace warplight::ui {
namespace {

bool moves(const QKeyEvent& key) {
    return key.key() >= Qt::Key_Home && key.key() <= Qt::Key_PageDown && (key.modifiers() & ~Qt::KeypadModifier) == 0;
}

}  // namespace

QAction* makeAction(QObject* owner, const QString& text, const QString& iconName, const QList<QKeySequence>& keys) {
    auto* action = new QAction(text, owner);
    action->setObjectName(QString(text).remove('&').remove("…"));
    if (!iconName.isEmpty()) action->setIcon(icon(iconName));
    action->setShortcuts(keys);
    action->setToolTip(action->objectName() +
                       (keys.isEmpty() ? "" : " (" + keys.front().toString(QKeySequence::NativeText) + ")"));
    return action;
}

QToolButton* buttonFor(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAccessibleName(action->objectName());
    button->setIconSize({16, 16});
    button->setProperty("quiet", true);
    return button;
}

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, QWidget* parent) {
    auto* row = new QHBoxLayout(parent);
    row->setContentsMargins({});
    row->setSpacing(6);
    for (QWidget* widget : widgets) {
        if (widget != nullptr) {
            row->addWidget(widget);
        } else {
            row->addStretch();
        }
    }
    return row;
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

bool isTypedOrMoves(const QKeyEvent& key) {
    return moves(key) ||
           (!key.text().isEmpty() && key.text().front().isPrint() && !key.modifiers().testFlag(Qt::ControlModifier));
}

ElidedLabel::ElidedLabel(const QString& text) : QLabel(text) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
    QStylePainter(this).drawItemText(rect(), alignment(), palette(), isEnabled(),
                                     fontMetrics().elidedText(text(), Qt::ElideRight, width()), foregroundRole());
}

Slider::Slider() : QSlider(Qt::Horizontal) {}

bool Slider::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && moves(*static_cast<QKeyEvent*>(event))) event->accept();
    return QSlider::event(event);
}

void Slider::mousePressEvent(QMouseEvent* event) {
    Q_EMIT dragging(true);
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRect handle = style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    if (const int x = event->pos().x(); event->button() == Qt::LeftButton && (x < handle.left() || x > handle.right()))
        setValue(
            QStyle::sliderValueFromPosition(minimum(), maximum(), x - handle.width() / 2, width() - handle.width()));

    // Now on the handle, or QSlider would step by pages.
    initStyleOption(&option);
    const QRect moved = style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    const QPointF grip(std::clamp(event->pos().x(), moved.left() + 1, moved.right() - 1), moved.center().y());
    QMouseEvent press(event->type(), grip, mapToGlobal(grip), event->button(), event->buttons(), event->modifiers());
    QSlider::mousePressEvent(&press);
}

void Slider::mouseReleaseEvent(QMouseEvent* event) {
    QSlider::mouseReleaseEvent(event);
    Q_EMIT dragging(false);
}

void Slider::wheelEvent(QWheelEvent* event) {
    event->ignore();
    if (hasFocus()) QSlider::wheelEvent(event);
}

void ComboBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
    if (hasFocus()) QComboBox::wheelEvent(event);
}

}  // namespace warplight::ui
