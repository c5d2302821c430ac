#include "ui/window/shell/tools_menu.h"

#include "ui/window/batch/batch_dialog.h"
#include "ui/window/shell/commands.h"
#include "ui/window/speed/speed_panel.h"
#include "ui/window/speed/speed_summary.h"

namespace warplight::ui {

ToolsMenu::ToolsMenu(Session& session, Canvas& canvas, QWidget* parent)
    : QMenu("&Tools", parent), summary(new SpeedSummary), panel(new SpeedPanel), session_(session), canvas_(canvas) {
    batch = addCommand(this, "Run on a &folder…", "batch", {Qt::CTRL | Qt::Key_B}, [this] { showBatch(); });
    addSeparator();
    addActions(panel->studyActions());
    addSeparator();
    cpuOnly_ = addCommand(this, "Filter on the &CPU", "chip", {}, [this] {
        chooseBackend({cpuOnly_->isChecked() ? Backend::Cpu : Backend::Auto, session_.preview.backend().device});
    });
    cpuOnly_->setCheckable(true);
    connectSpeed();
}

bool ToolsMenu::runsBatch() const { return dialog_ != nullptr && dialog_->isRunning(); }

void ToolsMenu::connectSpeed() {
    const Preview* preview = &session_.preview;
    connect(preview, &Preview::outdated, summary, &SpeedSummary::markStale);
    connect(preview, &Preview::outdated, this, &ToolsMenu::announceTask);
    connect(&session_, &Session::figuresDue, this, &ToolsMenu::announceTask);
    connect(preview, &Preview::notCompared, summary, &SpeedSummary::showMessage);
    connect(preview, &Preview::compared, this,
            [this](const Compared& compared) { summary->showComparison(compared.figures); });

    connect(summary, &SpeedSummary::differenceRequested, this, &ToolsMenu::showDifferenceAt);
    connect(summary, &SpeedSummary::panelRequested, this, &ToolsMenu::panelRequested);
    connect(panel, &SpeedPanel::showRequested, this, &ToolsMenu::panelRequested);
    connect(panel, &SpeedPanel::deviceChosen, this, [this](int index) { chooseBackend({Backend::Auto, index}); });
    connect(panel, &SpeedPanel::busyChanged, this, [this](bool busy) {
        studying_ = busy;
        shareTheMachine();
    });
    connect(&canvas_, &Canvas::displayPathChanged, this, [this] {
        const DisplayPath& path = canvas_.displayPath();
        panel->setDisplay(path.renderer,
                          path.interop || !path.whyNoInterop.isEmpty() ? path.whyNoInterop : "no GPU runs the filters");
    });
}

void ToolsMenu::showBatch() {
    if (dialog_ == nullptr) {
        dialog_ = new BatchDialog(parentWidget());
        connect(dialog_, &BatchDialog::runningChanged, this, &ToolsMenu::shareTheMachine);
        connect(&session_.recipe, &RecipeModel::changed, dialog_,
                [this] { dialog_->setRecipe(session_.recipe.recipe()); });
    }
    dialog_->setRecipe(session_.recipe.recipe());
    dialog_->setBackend(session_.preview.backend());
    if (const auto& opened = session_.library.opened(); opened && !opened->path.empty() && !dialog_->isVisible())
        dialog_->setInputFolder(opened->path.parent_path());
    dialog_->show();
    dialog_->raise();
}

void ToolsMenu::chooseBackend(const BackendOptions& options) {
    cpuOnly_->setChecked(options.backend == Backend::Cpu);
    session_.preview.setBackend(options);
    if (dialog_ != nullptr) dialog_->setBackend(options);
}

void ToolsMenu::announceTask() const {
    if (!session_.library.opened()) return;
    Task task = session_.preview.task();
    task.file = session_.library.opened()->path;
    panel->setTask(task);
}

void ToolsMenu::shareTheMachine() {
    panel->setBlocked(runsBatch() ? "A batch is running" : "");
    session_.preview.setComparing(!studying_ && !runsBatch());
}

void ToolsMenu::showDifferenceAt(QPoint pixel) {
    if (session_.preview.run().ranOn.device == nullptr) return;
    canvas_.edit([&](Scene& scene) {
        scene.pair = Pair::GpuAndCpu;
        scene.mode = ViewMode::Difference;
        if (!scene.viewport.fitted()) scene.viewport.centreOn(pixel, scene.viewport.zoom());
    });
}

}  // namespace warplight::ui
