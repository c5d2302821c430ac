#pragma once

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QTimer>

#include "ui/window/canvas/canvas.h"
#include "ui/window/main_window.h"

class QSlider;

namespace warplight::bench {

/// A window with the recipe CLAHE, unsharp, median 3x3, and the instruments that watch it. Times are in milliseconds.
class Rig {
public:
    Rig();

    /// From the start of `action` until the screen holds a finished frame for which `done` is true.
    double timeToFrame(const std::function<void()>& action, const std::function<bool()>& done) const;
    /// The same, for a frame with the result of the present file and recipe.
    double timeToResult(const std::function<void()>& action) const;
    void runFor(int milliseconds);
    void awaitComparison();

    /// The first step's, so that every step has to run again.
    void pressSlider();
    void moveSlider();
    void releaseSlider();
    void pressKey(Qt::Key key);

    /// The longest that the GUI thread went without serving a timer, since the last call.
    double takeLongestStall();

private:
    QTemporaryDir settings_;

public:
    ui::Session session;
    ui::MainWindow window;

private:
    QPoint sliderPoint() const;

    QSlider* slider_ = nullptr;
    int moves_ = 0;
    QTimer heartbeat_;
    QElapsedTimer sinceBeat_;
    double longestStall_ = 0;
};

}  // namespace warplight::bench
