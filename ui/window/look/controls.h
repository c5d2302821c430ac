#pragma once

#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

class QHBoxLayout;

namespace warplight::ui {

/// Its tooltip names its first key. `iconName` is as for `icon`.
QAction* makeAction(QObject* owner, const QString& text, const QString& iconName = {},
                    const QList<QKeySequence>& keys = {});
/// A small button, without a frame.
QToolButton* buttonFor(QAction* action);
/// Side by side without margins; a null pointer stands for a stretch.
QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets, QWidget* parent = nullptr);
/// It never takes a file's name or an error for markup.
QLabel* plainLabel(const QString& text = {});

/// Whether a control with the focus should keep this key from the window's shortcuts.
bool isTypedOrMoves(const QKeyEvent& key);

/// Takes what width it is given, and ends in an ellipsis where that is too little.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// Jumps to a click, keeps its keys, and lets the wheel scroll past unless it has the focus.
class Slider : public QSlider {
    Q_OBJECT

public:
    Slider();

Q_SIGNALS:
    /// Before a drag's first value, and after its last.
    void dragging(bool dragging);

protected:
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
};

/// Lets the wheel scroll past unless it has the focus.
class ComboBox : public QComboBox {
public:
    ComboBox() { setFocusPolicy(Qt::StrongFocus); }

protected:
    void wheelEvent(QWheelEvent* event) override;
};

}  // namespace warplight::ui
