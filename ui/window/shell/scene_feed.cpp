#include "ui/window/shell/scene_feed.h"

#include <algorithm>
#include <cmath>

namespace warplight::ui {
namespace {

/// The power of two that makes the largest difference at least half white.
int gainFor(const Compared& compared) {
    const double share = compared.figures.endToEnd.largest / compared.baseline.content.levels.span();
    return share > 0 ? 1 << std::clamp(std::ilogb(1 / share), 0, kMostGainDoublings) : Scene().gains.back();
}

/// Whether enough samples lie between the levels, but outside the contrast, for the picture to mislead.
bool hidesDetail(const Levels& contrast, const Histogram& histogram) {
    constexpr double kTolerated = 0.02;
    const double binWidth = 1. / (histogram.bins() - 1);
    double hidden = 0;
    double total = 0;
    for (const auto& counts : histogram.channels) {
        for (int bin = 0; bin < histogram.bins(); ++bin) {
            const bool outer = bin == 0 || bin == histogram.bins() - 1;
            const bool outside = (bin + 1) * binWidth < contrast.black || (bin - 1) * binWidth > contrast.white;
            total += counts[bin];
            hidden += outside && !outer ? counts[bin] : 0;
        }
    }
    return hidden > kTolerated * total;
}

}  // namespace

SceneFeed::SceneFeed(Session& session, Canvas& canvas) : QObject(&canvas), session_(session), canvas_(canvas) {
    connect(&session.library, &Library::documentChanged, this, [this](bool stepped) { refit_ |= !stepped; });
    connect(&session.preview, &Preview::ran, this, &SceneFeed::showRun);
    connect(&session.preview, &Preview::compared, this, &SceneFeed::showComparison);
    connect(&session.recipe, &RecipeModel::changed, this, [this] {
        if (session_.preview.isCurrent()) showRun();  // The name of the result may still have changed.
    });
    connect(&session.inspector, &Inspector::counted, this, [this](const Histogram&, const Histogram& after) {
        result_ = after;
        checkClipping();
    });
    connect(&canvas, &Canvas::hovered, &session.inspector, &Inspector::setCursor);
    connect(&canvas, &Canvas::sceneChanged, this, [this] {
        session_.inspector.setSelection(canvas_.scene().selection);
        checkClipping();
    });
}

void SceneFeed::showRun() {
    const Pipeline::Run& run = session_.preview.run();
    const std::optional<int> viewed = session_.recipe.viewedStep();
    canvas_.edit([&](Scene& scene) {
        if (scene.original.id() != run.original.id()) scene.cpuResult = scene.comparedResult = {};
        if (run.result.id() == run.original.id()) scene.cpuResult = scene.comparedResult = run.original;
        scene.original = run.original;
        scene.result = run.result;
        scene.resultName = viewed ? QString("After step %1").arg(*viewed + 1) : "Result";
        if (adopted_.lock() != session_.library.opened()) adoptDocument(scene);
    });
}

void SceneFeed::adoptDocument(Scene& scene) {
    adopted_ = session_.library.opened();
    result_ = {};
    scene.profile = session_.library.opened()->profile;
    scene.contrast = session_.library.opened()->contrast;
    if (!std::exchange(refit_, false)) return;
    scene.viewport.fit();
    scene.selection = {};
}

void SceneFeed::showComparison(const Compared& compared) {
    if (!compared.figures.hasGpu()) return;
    canvas_.edit([&](Scene& scene) {
        scene.cpuResult = Picture(compared.baseline);
        scene.comparedResult = scene.result.onHostOnly(compared.challenger);
        scene.gains.back() = gainFor(compared);
    });
}

void SceneFeed::checkClipping() {
    const std::optional<Levels>& contrast = canvas_.scene().contrast;
    const bool clips = contrast && !result_.channels.empty() && hidesDetail(*contrast, result_);
    if (clips != canvas_.scene().contrastClips) canvas_.edit([&](Scene& scene) { scene.contrastClips = clips; });
}

}  // namespace warplight::ui
