#pragma once

#include <QWidget>
#include <memory>

#include "app/compare/comparison.h"

namespace warplight::ui {

/// The studies that run on request, in the background: Measure, Race, Sweep, Amdahl and Devices.
class SpeedPanel : public QWidget {
    Q_OBJECT

public:
    explicit SpeedPanel(QWidget* parent = nullptr);
    ~SpeedPanel() override;

    /// For every change of image, recipe or device; it is cheap. If the task is another, the figures look stale from
    /// then on, and a study under way is cancelled.
    void setTask(const Task& task);
    /// `whyNoInterop` is empty while interop is active.
    void setDisplay(const QString& renderer, const QString& whyNoInterop);
    /// No study starts while something else of ours runs. `reason` is such as "A batch is running", or empty.
    void setBlocked(const QString& reason);

    /// One for each study, for a menu. Each asks to be shown, and starts its study.
    QList<QAction*> studyActions() const;

Q_SIGNALS:
    void showRequested();
    /// While this is true, stop the background comparison and start no other work.
    void busyChanged(bool busy);
    /// A CUDA index.
    void deviceChosen(int index);

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace warplight::ui
