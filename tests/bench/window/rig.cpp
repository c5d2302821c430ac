#include "tests/bench/window/rig.h"

#include <QEventLoop>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QSlider>
#include <QTest>

#include "app/engine/step_text.h"
#include "app/error.h"
#include "ui/window/shell/banner.h"

namespace warplight::bench {
namespace {

double millisecondsOf(const QElapsedTimer& timer) { return static_cast<double>(timer.nsecsElapsed()) / 1e6; }

/// Returns whether the loop was quit before its time ran out.
bool runLoop(QEventLoop& loop, int milliseconds) {
    QTimer limit;
    QObject::connect(&limit, &QTimer::timeout, &loop, [&loop] { loop.exit(1); });
    limit.start(milliseconds);
    return loop.exec() == 0;
}

}  // namespace

Rig::Rig() : window(session, settings_.filePath("window.ini")) {
    session.recipe.replace({parseStep("clahe"), parseStep("unsharp"), parseStep("median:radius=1")}, "set the recipe");
    slider_ = window.findChild<QSlider*>("clip");
    heartbeat_.setTimerType(Qt::PreciseTimer);
    QObject::connect(&heartbeat_, &QTimer::timeout, [this] {
        longestStall_ = std::max(longestStall_, millisecondsOf(sinceBeat_));
        sinceBeat_.start();
    });
    heartbeat_.start(2);
    sinceBeat_.start();
}

double Rig::timeToFrame(const std::function<void()>& action, const std::function<bool()>& done) const {
    QEventLoop loop;
    QElapsedTimer clock;
    std::optional<double> elapsed;
    QObject::connect(&window.canvas(), &QOpenGLWidget::frameSwapped, &loop, [&] {
        if (elapsed || !window.canvas().isSettled() || !done()) return;
        if (QOpenGLContext* context = QOpenGLContext::currentContext()) context->functions()->glFinish();
        elapsed = millisecondsOf(clock);
        loop.quit();
    });
    clock.start();
    action();
    if (!elapsed && !runLoop(loop, 60'000)) throw Error("no frame came. " + window.banner().message().toStdString());
    return *elapsed;
}

double Rig::timeToResult(const std::function<void()>& action) const {
    const ui::Scene& scene = window.canvas().scene();
    return timeToFrame(action, [&, before = scene.result.id()] {
        return scene.result.id() != before && !scene.result.empty() && session.preview.isCurrent();
    });
}

void Rig::runFor(int milliseconds) {
    QEventLoop loop;
    runLoop(loop, milliseconds);
}

void Rig::awaitComparison() {
    QEventLoop loop;
    QObject::connect(&session.preview, &ui::Preview::compared, &loop, &QEventLoop::quit);
    if (!runLoop(loop, 120'000)) throw Error("no comparison came");
}

/// To and fro over the middle of the slider, far enough each time to change its value.
QPoint Rig::sliderPoint() const {
    constexpr int kPlaces = 16;
    const int place = std::abs(moves_ % (2 * kPlaces) - kPlaces);
    return slider_->mapTo(&window,
                          QPoint(slider_->width() * (kPlaces / 2 + place) / (2 * kPlaces), slider_->height() / 2));
}

void Rig::pressSlider() { QTest::mousePress(window.windowHandle(), Qt::LeftButton, {}, sliderPoint()); }

void Rig::moveSlider() {
    ++moves_;
    QTest::mouseMove(window.windowHandle(), sliderPoint());
}

void Rig::releaseSlider() {
    QTest::mouseRelease(window.windowHandle(), Qt::LeftButton, {}, sliderPoint());
    window.canvas().setFocus();
}

void Rig::pressKey(Qt::Key key) { QTest::keyClick(window.windowHandle(), key); }

double Rig::takeLongestStall() {
    sinceBeat_.start();
    return std::exchange(longestStall_, 0);
}

}  // namespace warplight::bench
