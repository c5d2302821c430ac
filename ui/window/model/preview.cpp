#include "ui/window/model/preview.h"

#include <algorithm>

#include "gpu/runtime/error.h"

namespace warplight::ui {

using namespace std::chrono_literals;

Preview::Preview() {
    // A new image appears with its result, unless that takes so long that the original had better stand in.
    patience_.setSingleShot(true);
    patience_.setInterval(150ms);
    connect(&patience_, &QTimer::timeout, this, &Preview::showSourceAlone);
    rest_.setSingleShot(true);
    rest_.setInterval(250ms);
    connect(&rest_, &QTimer::timeout, this, &Preview::compare);

    connect(&comparison_, &Worker::failed, this, &Preview::notCompared);
    connect(&filtering_, &Worker::failed, this, [this](const QString& message) {
        showSourceAlone();
        Q_EMIT failed(message);
        Q_EMIT notCompared("The recipe did not run.");
    });
}

void Preview::setSource(const Picture& source) {
    source_ = source;
    savedGpuMemory_ = false;
    filtering_.cancel();
    request();
    if (run_.original.empty()) showSourceAlone();
    patience_.start();
}

void Preview::setRecipe(const Recipe& recipe) {
    if (recipe == recipe_) return;
    recipe_ = recipe;
    request();
}

void Preview::setBackend(const BackendOptions& options) {
    options_ = options;
    request();
}

void Preview::setComparing(bool comparing) {
    if (comparing == comparing_) return;
    comparing_ = comparing;
    comparison_.cancel();
    rest_.start();
}

Task Preview::task() const {
    const BackendChoice& ranOn = run_.ranOn;
    return {source_.toHost(), recipe_, ranOn.device,
            ranOn.device != nullptr || !ranOn.whyCpu.empty() ? ranOn.whyCpu : "the CPU is chosen"};
}

void Preview::request() {
    if (source_.empty()) return;
    current_ = false;
    rest_.stop();
    comparison_.cancel();
    Q_EMIT outdated();

    const Worker::Task task = [this, source = source_, recipe = recipe_, options = options_](const Job& job) {
        return [this, run = pipeline_.run(source, recipe, options, job)] {
            run_ = run;
            current_ = !filtering_.busy();
            if (current_) rest_.start();
            Q_EMIT ran();
        };
    };
    // Queued kernels cannot be stopped, so their result may as well be shown.
    if (run_.ranOn.device != nullptr) {
        filtering_.follow(task);
    } else {
        filtering_.replace(task);
    }
}

void Preview::showSourceAlone() {
    if (run_.original.id() == source_.id()) return;
    run_ = {.original = source_, .ranOn = run_.ranOn};
    Q_EMIT ran();
}

void Preview::compare() {
    if (!current_ || !comparing_) return;
    if (std::ranges::all_of(recipe_, &Step::bypassed)) {
        Q_EMIT notCompared("Add a filter to see how fast it runs.");
        return;
    }
    comparison_.replace([this, task = task(), lastTry = savedGpuMemory_](const Job& job) -> Worker::Delivery {
        try {
            const auto cores = claimAllCores();
            return [this, result = compareQuickly(task, job)] { Q_EMIT compared(result); };
        } catch (const gpu::OutOfMemory&) {
            if (lastTry) throw;
        }
        return [this] {
            savedGpuMemory_ = true;
            filtering_.follow([this](const Job&) {
                pipeline_.saveGpuMemory();
                return [this] { compare(); };
            });
        };
    });
}

}  // namespace warplight::ui
