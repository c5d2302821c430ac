#pragma once

#include "ui/window/canvas/canvas.h"
#include "ui/window/model/session.h"

namespace warplight::ui {

/// Keeps a canvas's scene up to date with a session, and tells the session where the user points.
class SceneFeed : public QObject {
public:
    /// It belongs to the canvas.
    SceneFeed(Session& session, Canvas& canvas);

private:
    void showRun();
    void adoptDocument(Scene& scene);
    void showComparison(const Compared& compared);
    void checkClipping();

    Session& session_;
    Canvas& canvas_;
    std::weak_ptr<const Opened> adopted_;  ///< The document whose profile and contrast the scene has.
    bool refit_ = true;                    ///< The next image was opened, not stepped to.
    Histogram result_;
};

}  // namespace warplight::ui
