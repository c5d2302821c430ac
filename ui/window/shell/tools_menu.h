#pragma once

#include <QMenu>

#include "ui/window/canvas/canvas.h"
#include "ui/window/model/session.h"

namespace warplight::ui {

class BatchDialog;
class SpeedPanel;
class SpeedSummary;

/// The back end, the speed figures and batches. It keeps them from running at once, which would spoil their times.
class ToolsMenu : public QMenu {
    Q_OBJECT

public:
    /// The caller gives `summary` and `panel` their places.
    ToolsMenu(Session& session, Canvas& canvas, QWidget* parent);

    bool runsBatch() const;

    SpeedSummary* summary;
    SpeedPanel* panel;
    QAction* batch = nullptr;

Q_SIGNALS:
    void panelRequested();

private:
    void connectSpeed();
    void showBatch();
    void chooseBackend(const BackendOptions& options);
    void announceTask() const;
    void shareTheMachine();
    void showDifferenceAt(QPoint pixel);

    Session& session_;
    Canvas& canvas_;
    QAction* cpuOnly_ = nullptr;
    BatchDialog* dialog_ = nullptr;
    bool studying_ = false;
};

}  // namespace warplight::ui
