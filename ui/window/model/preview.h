#pragma once

#include <QTimer>

#include "app/compare/comparison.h"
#include "ui/window/model/pipeline.h"
#include "ui/window/model/worker.h"

namespace warplight::ui {

/// Keeps a result up to date with a source and a recipe, and compares the back ends once those have come to rest.
class Preview : public QObject {
    Q_OBJECT

public:
    Preview();

    void setSource(const Picture& source);
    void setRecipe(const Recipe& recipe);
    void setBackend(const BackendOptions& options);
    /// For as long as other work would spoil the times, or they would spoil its own.
    void setComparing(bool comparing);

    const Recipe& recipe() const { return recipe_; }
    const BackendOptions& backend() const { return options_; }
    /// The latest. It has no result while a new source waits for its first, and no back end before any run.
    const Pipeline::Run& run() const { return run_; }
    /// Whether that run is of the present source and recipe.
    bool isCurrent() const { return current_; }
    Task task() const;

    const Worker& filtering() const { return filtering_; }
    const Worker& comparison() const { return comparison_; }

Q_SIGNALS:
    void outdated();
    void ran();
    void failed(const QString& message);
    /// Of the current run.
    void compared(const warplight::Compared& compared);
    void notCompared(const QString& why);

private:
    void request();
    void showSourceAlone();
    void compare();

    Picture source_;
    Recipe recipe_;
    BackendOptions options_;
    Pipeline::Run run_;
    bool current_ = false;
    bool comparing_ = true;
    bool savedGpuMemory_ = false;
    QTimer patience_;
    QTimer rest_;

    Pipeline pipeline_;  ///< The filtering thread's.
    Worker filtering_;
    Worker comparison_;
};

}  // namespace warplight::ui
