#include "ui/window/shell/view_menu.h"

#include <QApplication>
#include <QLabel>
#include <QToolBar>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "ui/window/look/theme.h"
#include "ui/window/model/inspector.h"
#include "ui/window/shell/commands.h"

namespace warplight::ui {
namespace {

constexpr Qt::Key kPeekKey = Qt::Key_O;

void selectVisible(Scene& scene) {
    const QRectF pane({}, scene.viewport.paneSize());
    scene.selection =
        QRectF(scene.viewport.toImage(pane.topLeft()), scene.viewport.toImage(pane.bottomRight())).toAlignedRect();
}

QString contrastText(const Scene& scene) {
    if (!scene.contrast) return "Contrast";
    const auto sample = [&](double share) {
        const double value = scene.shown().levels().at(share);
        return scene.shown().format().sample == Sample::F32 ? QString::number(value, 'g', 3)
                                                            : QString::number(qRound(value));
    };
    return "Showing " + sample(scene.contrast->black) + " to " + sample(scene.contrast->white);
}

}  // namespace

ViewMenu::ViewMenu(Canvas& canvas, QWidget* parent)
    : QMenu("&View", parent), canvas_(canvas), pair_(new ComboBox), gain_(new ComboBox), zoom_(plainLabel()) {
    addModes();
    addSeparator();
    addZooming();
    addNudges();
    addSeparator();
    addInspecting();
    qApp->installEventFilter(this);
}

QAction* ViewMenu::addEdit(QMenu* menu, const QString& text, const QString& iconName, const QList<QKeySequence>& keys,
                           const std::function<void(Scene&)>& change) {
    return addCommand(menu, text, iconName, keys, [this, change] { canvas_.edit(change); });
}

void ViewMenu::addModes() {
    const auto addMode = [&](ViewMode mode, const QString& text, const QString& iconName, Qt::Key key) {
        modes_ << addEdit(this, text, iconName, {key}, [mode](Scene& scene) { scene.mode = mode; });
        modes_.back()->setCheckable(true);
    };
    addMode(ViewMode::Result, "&Result", "view-result", Qt::Key_1);
    addMode(ViewMode::SideBySide, "&Side by side", "view-side", Qt::Key_2);
    addMode(ViewMode::Wipe, "&Wipe", "view-wipe", Qt::Key_3);
    addMode(ViewMode::Difference, "&Difference", "view-difference", Qt::Key_4);

    backends_ = addEdit(this, "&GPU against CPU", {}, {Qt::Key_G}, [](Scene& scene) {
        scene.pair = scene.pair == Pair::GpuAndCpu ? Pair::OriginalAndResult : Pair::GpuAndCpu;
        if (scene.mode == ViewMode::Result && scene.pair == Pair::GpuAndCpu) scene.mode = ViewMode::SideBySide;
    });
    backends_->setCheckable(true);
    pair_->addItems({"Original and result", "GPU and CPU"});
    describe(pair_, "Images to compare", "What side by side, wipe and difference compare (G)");
    connect(pair_, &QComboBox::activated, this, [this](int index) {
        if (index != static_cast<int>(canvas_.scene().pair)) backends_->trigger();
    });
    offerBackendPair(false);

    for (int doublings = 0; doublings <= kMostGainDoublings; ++doublings)
        gain_->addItem(QString("× %1").arg(1 << doublings));
    describe(gain_, "Amplification", "How much the difference is amplified (comma and full stop)");
    connect(gain_, &QComboBox::activated, this,
            [this](int doublings) { canvas_.edit([&](Scene& scene) { scene.gain() = 1 << doublings; }); });

    addEdit(this, "Show the &original while the key is held", "eye", {kPeekKey}, [](Scene& scene) {
        scene.peeking = !scene.peeking;
    })->setAutoRepeat(false);
}

void ViewMenu::addZooming() {
    const auto zoomBy = [this](double factor) {
        return [this, factor] { canvas_.zoomTo(canvas_.scene().viewport.zoom() * factor); };
    };
    fit_ = addEdit(this, "&Fit", "fit", {Qt::CTRL | Qt::Key_0}, [](Scene& scene) { scene.viewport.fit(); });
    actualSize_ = addCommand(this, "100%", "actual", {Qt::CTRL | Qt::Key_1}, [this] { canvas_.zoomTo(1); });
    addCommand(this, "Zoom in", {}, {Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
               zoomBy(std::numbers::sqrt2));
    addCommand(this, "Zoom out", {}, {Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus}, zoomBy(1 / std::numbers::sqrt2));
    describe(zoom_, "Zoom", "Scroll to zoom about the cursor, and drag to pan");
    setRole(zoom_, Role::Muted);
    zoom_->setAlignment(Qt::AlignCenter);
    zoom_->setFixedWidth(fontMetrics().horizontalAdvance("00000%") + 4);
}

/// The keyboard's way to what the mouse does by dragging.
void ViewMenu::addNudges() {
    QMenu* menu = addMenu("&Adjust");
    const auto addPan = [&](const QString& text, Qt::Key key, QPoint direction) {
        addEdit(menu, text, {}, {Qt::SHIFT | key},
                [direction](Scene& scene) { scene.viewport.panBy(-direction * (scene.size.height() / 8)); });
    };
    addPan("Pan left", Qt::Key_Left, {-1, 0});
    addPan("Pan right", Qt::Key_Right, {1, 0});
    addPan("Pan up", Qt::Key_Up, {0, -1});
    addPan("Pan down", Qt::Key_Down, {0, 1});
    addEdit(menu, "Move the divider left", {}, {Qt::Key_BracketLeft}, [](Scene& scene) { scene.wipe -= 0.05; });
    addEdit(menu, "Move the divider right", {}, {Qt::Key_BracketRight}, [](Scene& scene) { scene.wipe += 0.05; });
    addEdit(menu, "Amplify the difference less", {}, {Qt::Key_Comma},
            [](Scene& scene) { scene.gain() = std::max(scene.gain() / 2, 1); });
    addEdit(menu, "Amplify the difference more", {}, {Qt::Key_Period},
            [](Scene& scene) { scene.gain() = std::min(scene.gain() * 2, 1 << kMostGainDoublings); });
}

void ViewMenu::addInspecting() {
    contrast_ = addCommand(this, "Refit the display &contrast, or turn it off", "contrast", {Qt::Key_C},
                           [this] { refitOrDropContrast(); });
    contrast_->setCheckable(true);
    selecting_ = addCommand(this, "&Measure a rectangle", "select", {Qt::Key_M}, [this] {
        canvas_.setSelecting(selecting_->isChecked());
        if (!selecting_->isChecked()) canvas_.edit([](Scene& scene) { scene.selection = {}; });
    });
    selecting_->setCheckable(true);
    addEdit(this, "Measure all that is visible", {}, {Qt::CTRL | Qt::Key_A}, selectVisible);
}

void ViewMenu::refitOrDropContrast() {
    followScene();
    if (canvas_.scene().shown().empty()) return;
    fitter_.replace([this, shown = canvas_.scene().shown()](const Job&) {
        return [this, fitted = fitContrast(shown)] {
            canvas_.edit([&](Scene& scene) { scene.contrast = scene.contrast == fitted ? std::nullopt : fitted; });
        };
    });
}

void ViewMenu::addToolsTo(QToolBar* bar) {
    bar->addActions(modes_);
    bar->addSeparator();
    bar->addWidget(pair_);
    gainSlot_ = bar->addWidget(gain_);
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    bar->addActions({contrast_, selecting_});
    qobject_cast<QToolButton*>(bar->widgetForAction(contrast_))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    bar->addActions({fit_, actualSize_});
    bar->addWidget(zoom_);
    connect(&canvas_, &Canvas::sceneChanged, this, &ViewMenu::followScene);
    followScene();
}

void ViewMenu::offerBackendPair(bool offered) {
    if (!offered && canvas_.scene().pair == Pair::GpuAndCpu) backends_->trigger();
    backends_->setEnabled(offered);
    pair_->setEnabled(offered);
}

void ViewMenu::followScene() {
    const Scene& scene = canvas_.scene();
    for (int mode = 0; mode < modes_.size(); ++mode) modes_[mode]->setChecked(mode == static_cast<int>(scene.mode));
    backends_->setChecked(scene.pair == Pair::GpuAndCpu);
    pair_->setCurrentIndex(static_cast<int>(scene.pair));
    gain_->setCurrentIndex(std::ilogb(scene.gain()));
    gainSlot_->setVisible(scene.mode == ViewMode::Difference);
    contrast_->setChecked(scene.contrast.has_value());
    contrast_->setIconText(contrastText(scene));
    const double percent = 100 * scene.viewport.zoom();
    zoom_->setText(scene.shown().empty() ? "" : QString::number(percent, 'f', percent < 10 ? 1 : 0) + "%");
}

/// A shortcut has no release, and that goes to whichever widget has the focus.
bool ViewMenu::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyRelease && event->type() != QEvent::ApplicationStateChange) return false;
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (canvas_.scene().peeking && (key == nullptr || (key->key() == kPeekKey && !key->isAutoRepeat())))
        canvas_.edit([](Scene& scene) { scene.peeking = false; });
    return false;
}

}  // namespace warplight::ui
