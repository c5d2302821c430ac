#pragma once

#include <QMenu>

#include "ui/window/canvas/canvas.h"

class QComboBox;
class QLabel;
class QToolBar;

namespace warplight::ui {

/// How the canvas shows the images. None of it alters data.
class ViewMenu : public QMenu {
public:
    ViewMenu(Canvas& canvas, QWidget* parent);

    void addToolsTo(QToolBar* bar);
    /// Without a GPU there is only the original and the result.
    void offerBackendPair(bool offered);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addModes();
    void addZooming();
    void addNudges();
    void addInspecting();
    QAction* addEdit(QMenu* menu, const QString& text, const QString& iconName, const QList<QKeySequence>& keys,
                     const std::function<void(Scene&)>& change);
    void refitOrDropContrast();
    void followScene();

    Canvas& canvas_;
    QList<QAction*> modes_;
    QAction* backends_ = nullptr;
    QAction* fit_ = nullptr;
    QAction* actualSize_ = nullptr;
    QAction* contrast_ = nullptr;
    QAction* selecting_ = nullptr;
    QComboBox* pair_;
    QComboBox* gain_;
    QAction* gainSlot_ = nullptr;
    QLabel* zoom_;
    Worker fitter_;
};

}  // namespace warplight::ui
