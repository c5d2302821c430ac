#include "ui/window/canvas/scene.h"

#include <algorithm>

namespace warplight::ui {
namespace {

constexpr int kGap = 2;

QString cpuCaption(const Scene& scene, const QString& caption) {
    return scene.comparedResult.id() == scene.result.id() ? caption : caption + " (waiting for the CPU)";
}

QString resultCaption(const Scene& scene) {
    if (scene.result.empty()) return "Original (no result yet)";
    return scene.contrastClips ? scene.resultName + " · clipped by the display contrast; C refits it"
                               : scene.resultName;
}

QString differenceCaption(const Scene& scene) {
    const QString caption = QString("Difference × %1").arg(scene.gain());
    if (scene.pair == Pair::GpuAndCpu) return cpuCaption(scene, "GPU against CPU · " + caption);
    return scene.original.size() == scene.shown().size() ? caption
                                                         : "No difference to show: the recipe changes the size";
}

}  // namespace

Subject Scene::subjectOf(Layer layer) const {
    if (layer == Layer::Original) return {original};
    if (layer == Layer::Result) return {shown()};
    if (layer == Layer::CpuResult) return {cpuResult};
    const Subject difference =
        pair == Pair::GpuAndCpu ? Subject{comparedResult, cpuResult} : Subject{shown(), original};
    return difference.picture.size() == difference.other.size() ? difference : Subject{};
}

std::vector<Pane> Scene::panes() const {
    const QRect whole({}, size);
    if (peeking) return {{Layer::Original, {}, whole, "Original"}};
    if (mode == ViewMode::Difference) return {{Layer::Difference, {}, whole, differenceCaption(*this)}};
    if (mode == ViewMode::Result)
        return {{Layer::Result, {}, whole, resultCaption(*this) == "Result" ? "" : resultCaption(*this)}};

    const bool wipes = mode == ViewMode::Wipe;
    const int leftEnd = wipes ? qRound(wipe * size.width()) : viewport.paneSize().width();
    const int rightStart = wipes ? leftEnd : size.width() - leftEnd;
    const QRect left(0, 0, leftEnd, size.height());
    const QRect right(rightStart, 0, size.width() - rightStart, size.height());
    const QPoint rightOrigin(wipes ? 0 : rightStart, 0);
    if (pair == Pair::GpuAndCpu)
        return {{Layer::Result, {}, left, "GPU"}, {Layer::CpuResult, rightOrigin, right, cpuCaption(*this, "CPU")}};
    return {{Layer::Original, {}, left, "Original"}, {Layer::Result, rightOrigin, right, resultCaption(*this)}};
}

Pane Scene::paneAt(QPointF point) const {
    const std::vector<Pane> all = panes();
    return point.x() < all.back().clip.left() ? all.front() : all.back();
}

void Scene::layOut() {
    const bool halves = mode == ViewMode::SideBySide && !peeking;
    viewport.setPaneSize(halves ? QSize((size.width() - kGap) / 2, size.height()) : size);
    viewport.setImageSize(shown().size());
    selection &= QRect({}, shown().size());
    wipe = std::clamp(wipe, 0., 1.);
}

}  // namespace warplight::ui
