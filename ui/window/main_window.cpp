#include "ui/window/main_window.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QToolBar>
#include <QVBoxLayout>

#include "app/engine/recipe_file.h"
#include "app/error.h"
#include "ui/window/files/filmstrip.h"
#include "ui/window/inspect/histogram_view.h"
#include "ui/window/inspect/region_card.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"
#include "ui/window/recipe/recipe_panel.h"
#include "ui/window/shell/banner.h"
#include "ui/window/shell/commands.h"
#include "ui/window/shell/dock.h"
#include "ui/window/shell/file_menu.h"
#include "ui/window/shell/key_list.h"
#include "ui/window/shell/recipe_menu.h"
#include "ui/window/shell/scene_feed.h"
#include "ui/window/shell/status_bar.h"
#include "ui/window/shell/tools_menu.h"
#include "ui/window/shell/view_menu.h"
#include "ui/window/speed/speed_panel.h"
#include "ui/window/speed/speed_summary.h"

namespace warplight::ui {
namespace {

QToolButton* menuButtonFor(QMenu* menu) {
    menu->menuAction()->setObjectName(menu->title().remove('&'));
    QToolButton* button = buttonFor(menu->menuAction());
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

}  // namespace

MainWindow::MainWindow(Session& session, QString settingsFile)
    : session_(session), settingsFile_(std::move(settingsFile)) {
    const Settings stored = Settings::load(settingsFile_);
    applyTheme(stored.dark);
    setWindowIcon(icon("warplight"));
    setAcceptDrops(true);
    canvas_ = new Canvas;
    banner_ = new Banner(canvas_);
    setCentralWidget(canvas_);

    addMenus();
    addDocks();
    addWindowMenu();
    addTools();
    addRegionCard();
    new SceneFeed(session_, *canvas_);
    connectMessages();
    connectFigures();
    restore(stored);
    canvas_->setFocus();
}

void MainWindow::open(const std::filesystem::path& path) {
    files_->openPath(path);
    if (!session_.library.opened() && !session_.library.reading().busy()) session_.library.openSample();
}

void MainWindow::addMenus() {
    files_ = new FileMenu(session_, this);
    recipes_ = new RecipeMenu(session_, canvas_, this);
    views_ = new ViewMenu(*canvas_, this);
    tools_ = new ToolsMenu(session_, *canvas_, this);
    for (QMenu* menu : std::initializer_list<QMenu*>{files_, recipes_, views_, tools_}) menuBar()->addMenu(menu);
    files_->addSeparator();
    addCommand(files_, "&Quit", {}, {Qt::CTRL | Qt::Key_Q}, [this] { close(); });
    connect(files_, &FileMenu::recipeOffered, recipes_, &RecipeMenu::openRecipe);

    auto* status = new StatusBar(session_);
    setStatusBar(status);
    connect(canvas_, &Canvas::displayPathChanged, status,
            [this, status] { status->showDisplayPath(canvas_->displayPath()); });
}

void MainWindow::addDocks() {
    auto* histogram = new HistogramView;
    connect(&session_.inspector, &Inspector::counted, histogram, &HistogramView::showCounts);
    auto* tones = new Dock("Histogram", histogram, histogram->tools());

    steps_ = new RecipePanel(session_.recipe, recipes_->searching, recipes_->presetMenu->actions());
    auto* column = new QWidget;
    auto* stack = new QVBoxLayout(column);
    stack->setContentsMargins({});
    stack->setSpacing(0);
    stack->addWidget(steps_, 1);
    auto* rule = new QFrame;
    rule->setObjectName("rule");
    stack->addWidget(rule);
    stack->addWidget(tools_->summary);
    tools_->summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);  // Or its figures would move the image.
    auto* recipe = new Dock(
        "Recipe", column,
        {menuButtonFor(recipes_->families), menuButtonFor(recipes_->presetMenu), menuButtonFor(recipes_->storing)});

    strip_ = new QDockWidget("Thumbnails");
    strip_->setObjectName("Thumbnails");
    strip_->setTitleBarWidget(new QWidget);
    strip_->setWidget(new Filmstrip(session_.library));
    studies_ = new Dock("Speed", tools_->panel);

    QSizePolicy takesSpareHeight = recipe->sizePolicy();
    takesSpareHeight.setVerticalStretch(1);
    recipe->setSizePolicy(takesSpareHeight);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDockWidget(Qt::RightDockWidgetArea, tones);
    addDockWidget(Qt::RightDockWidgetArea, recipe);
    addDockWidget(Qt::BottomDockWidgetArea, strip_, Qt::Vertical);
    addDockWidget(Qt::BottomDockWidgetArea, studies_, Qt::Vertical);
    strip_->hide();
    studies_->hide();
    connect(&session_.library, &Library::folderOpened, strip_, &QWidget::show);
    connect(&session_.recipe, &RecipeModel::added, recipe, &QWidget::show);
    connect(tools_, &ToolsMenu::panelRequested, studies_, &QWidget::show);
}

void MainWindow::addWindowMenu() {
    QMenu* menu = menuBar()->addMenu("&Window");
    const auto addToggle = [&](const QString& title, const QKeySequence& key) {
        QAction* toggle = findChild<QDockWidget*>(title)->toggleViewAction();
        toggle->setObjectName(title);
        toggle->setShortcut(key);
        toggle->setToolTip(title + " (" + key.toString() + ")");
        menu->addAction(toggle);
    };
    addToggle("Histogram", Qt::Key_H);
    addToggle("Recipe", Qt::Key_R);
    addToggle("Thumbnails", Qt::Key_T);
    addToggle("Speed", Qt::Key_S);
    studies_->toggleViewAction()->setIcon(icon("speed"));
    addCommand(menu, "Reset the layout", {}, {}, [this] { restoreState(defaultLayout_); });
    menu->addSeparator();
    addCommand(menu, "Go to the steps", {}, {Qt::Key_F6}, [this] { steps_->focusStep(0); });
    addCommand(menu, "Dismiss, and go to the image", {}, {Qt::Key_Escape}, [this] {
        banner_->hide();
        canvas_->edit([](Scene& scene) { scene.selection = {}; });
        canvas_->setFocus();
    });
    menu->addSeparator();
    addCommand(menu, "Dark or light &theme", {}, {Qt::CTRL | Qt::Key_T}, [this] {
        applyTheme(!theme().dark);
        canvas_->update();
        saveSoon_.start();
    });
    addCommand(menu, "&Full screen", {}, {Qt::Key_F11},
               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
    addCommand(menu, "List the &keys", "keys", {Qt::Key_Question, Qt::Key_F1}, [this] { showKeyList(menuBar()); });
}

void MainWindow::addTools() {
    QToolBar* bar = addToolBar("Tools");
    bar->setObjectName("Tools");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);
    bar->addActions({files_->opening, files_->exporting, tools_->batch});
    bar->addSeparator();
    bar->addActions({recipes_->undo, recipes_->redo});
    bar->addSeparator();
    views_->addToolsTo(bar);
    bar->addSeparator();
    bar->addActions({studies_->toggleViewAction(), findChild<QAction*>("List the keys")});
    for (QToolButton* button : bar->findChildren<QToolButton*>())
        if (button->defaultAction() != nullptr) button->setAccessibleName(button->defaultAction()->objectName());
}

void MainWindow::addRegionCard() {
    QAction* deselect = makeAction(this, "Deselect", "close");
    connect(deselect, &QAction::triggered, this, [this] { canvas_->edit([](Scene& scene) { scene.selection = {}; }); });
    auto* card = new RegionCard(deselect);
    (new QVBoxLayout(canvas_))->addWidget(card, 0, Qt::AlignLeft | Qt::AlignBottom);
    connect(&session_.inspector, &Inspector::measured, card, &RegionCard::showStatistics);
}

void MainWindow::connectMessages() {
    const auto saying = [this](Banner::Kind kind) {
        return [this, kind](const QString& message) { banner_->say(kind, message); };
    };
    connect(&session_, &Session::succeeded, this, saying(Banner::Kind::Success));
    connect(&session_, &Session::warned, this, saying(Banner::Kind::Warning));
    connect(&session_, &Session::failed, this, saying(Banner::Kind::Failure));
    // A warning or a failure keeps the window open, to be read.
    connect(&session_.writing, &Worker::busyChanged, this, [this] {
        if (std::exchange(closesOnceWritten_, false) && banner_->kind() == Banner::Kind::Success) close();
    });
    connect(canvas_, &Canvas::failed, this, saying(Banner::Kind::Failure));
    connect(&session_, &Session::recipeFailed, this, saying(Banner::Kind::RecipeFailure));
    connect(steps_, &RecipePanel::rejected, this, saying(Banner::Kind::RecipeFailure));
    connect(&session_.preview, &Preview::ran, this, [this] { banner_->withdraw(Banner::Kind::RecipeFailure); });
    connect(&session_.library, &Library::documentChanged, this, [this] {
        // The first image may be the sample, standing in for the very file that the message is about.
        if (!canvas_->scene().original.empty()) banner_->withdraw(Banner::Kind::Failure);
    });
}

void MainWindow::connectFigures() {
    connect(&session_.library, &Library::documentChanged, this,
            [this] { setWindowTitle(session_.library.opened()->name); });
    connect(&session_.preview, &Preview::ran, this,
            [this] { views_->offerBackendPair(session_.preview.run().ranOn.device != nullptr); });
    connect(&session_, &Session::figuresDue, this, [this] { steps_->showSeconds(session_.preview.run().stepSeconds); });
    // A kernel's first run includes loading it, so the comparison's times are the truer ones.
    connect(&session_.preview, &Preview::compared, this, [this](const Compared& compared) {
        std::vector<double> seconds(session_.preview.recipe().size());
        for (const StepFigures& step : compared.figures.steps)
            seconds[step.index] = step.kernels.value_or(step.allThreads).median;
        steps_->showSeconds(seconds);
    });
}

void MainWindow::restore(const Settings& settings) {
    resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    defaultLayout_ = saveState();
    restoreGeometry(settings.geometry);
    restoreState(settings.layout);
    strip_->hide();  // Until there is a folder.
    files_->setRecent(settings.recent);
    try {
        if (!settings.recipe.isEmpty())
            session_.recipe.replace(parseRecipe(settings.recipe.toStdString()), "bring back the last recipe");
    } catch (const Error& error) {
        banner_->say(Banner::Kind::Warning, QString("The last recipe could not be brought back: ") + error.what());
    }

    saveSoon_.setSingleShot(true);
    saveSoon_.setInterval(std::chrono::milliseconds(300));
    connect(&saveSoon_, &QTimer::timeout, this, [this] {
        saving_->follow([now = this->settings(), file = settingsFile_](const Job&) {
            now.save(file);
            return Worker::Delivery();
        });
    });
    connect(&session_.recipe, &RecipeModel::changed, &saveSoon_, qOverload<>(&QTimer::start));
    connect(files_, &FileMenu::recentChanged, &saveSoon_, qOverload<>(&QTimer::start));
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        connect(dock, &QDockWidget::visibilityChanged, &saveSoon_, qOverload<>(&QTimer::start));
}

Settings MainWindow::settings() const {
    return {saveGeometry(), saveState(), QString::fromStdString(formatRecipe(session_.recipe.recipe())),
            files_->recent(), theme().dark};
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->ignore();
    if (session_.writing.busy()) {
        banner_->say(Banner::Kind::Success, "Warplight closes once the export is written.");
        closesOnceWritten_ = true;
        return;
    }
    if (tools_->runsBatch() &&
        QMessageBox::question(this, "Quit", "A batch is running. Stop it and quit?") != QMessageBox::Yes)
        return;
    saving_.emplace();  // Waits for a save under way, which must not come last.
    settings().save(settingsFile_);
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->setAccepted(FileMenu::canOpen(*event->mimeData()));
}

void MainWindow::dropEvent(QDropEvent* event) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
    files_->openData(*event->mimeData());
}

}  // namespace warplight::ui
