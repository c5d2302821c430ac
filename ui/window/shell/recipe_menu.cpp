#include "ui/window/shell/recipe_menu.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

#include "app/engine/presets.h"
#include "app/engine/recipe_file.h"
#include "app/error.h"
#include "app/filters/catalog.h"
#include "ui/window/look/icon.h"
#include "ui/window/model/conversions.h"
#include "ui/window/recipe/filter_search.h"
#include "ui/window/shell/commands.h"

namespace warplight::ui {
namespace {

constexpr const char* kRecipeFilter = "Recipes (*.json)";

QString wrapped(std::string_view help) { return "<p>" + QString::fromUtf8(help).toHtmlEscaped() + "</p>"; }

}  // namespace

RecipeMenu::RecipeMenu(Session& session, QWidget* canvas, QWidget* parent)
    : QMenu("&Recipe", parent), session_(session) {
    addHistory();
    addSeparator();
    addFilters(canvas);
    addSeparator();
    addStoring();
}

void RecipeMenu::addHistory() {
    QUndoStack& history = session_.recipe.history();
    undo = addCommand(this, "&Undo", "undo", {Qt::CTRL | Qt::Key_Z}, [&history] { history.undo(); });
    redo = addCommand(this, "&Redo", "redo", {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                      [&history] { history.redo(); });
    connect(&history, &QUndoStack::canUndoChanged, undo, &QAction::setEnabled);
    connect(&history, &QUndoStack::canRedoChanged, redo, &QAction::setEnabled);
    connect(this, &QMenu::aboutToShow, this, [this, &history] {
        undo->setText("&Undo " + history.undoText());
        redo->setText("&Redo " + history.redoText());
    });
    connect(this, &QMenu::aboutToHide, this, [this] {
        undo->setText("&Undo");
        redo->setText("&Redo");
    });
    undo->setEnabled(false);
    redo->setEnabled(false);
}

void RecipeMenu::addFilters(QWidget* canvas) {
    RecipeModel& model = session_.recipe;
    searching = addCommand(this, "&Add a filter…", "add", {Qt::CTRL | Qt::Key_K}, [canvas, &model] {
        auto* search = new FilterSearch(canvas);
        connect(search, &FilterSearch::chosen, &model, &RecipeModel::add);
        search->show();
    });
    searching->setIconText("Add a filter  (Ctrl+K)");

    families = addMenu(ui::icon("add"), "Add by &family");
    QMenu* family = nullptr;
    for (const Filter& filter : catalog()) {
        if (const QString title = QString::fromUtf8(titleOf(filter.family));
            family == nullptr || family->title() != title)
            family = families->addMenu(title);
        family->setToolTipsVisible(true);
        addCommand(family, QString::fromUtf8(filter.title), {}, {}, [&model, &filter] {
            model.add(filter);
        })->setToolTip(wrapped(filter.help));
    }

    presetMenu = addMenu(ui::icon("preset"), "&Presets");
    presetMenu->setToolTipsVisible(true);
    for (const Preset& preset : presets()) {
        const QString title = QString::fromUtf8(preset.title);
        addCommand(presetMenu, title, "preset", {}, [&model, &preset] {
            model.replace(preset.recipe(), "pick a preset");
        })->setToolTip(wrapped(preset.help));
    }
}

void RecipeMenu::addStoring() {
    storing = new QMenu("Recipe files and command line", this);
    storing->setIcon(ui::icon("more"));
    addCommand(storing, "&Open a recipe…", "recipe", {Qt::CTRL | Qt::Key_R}, [this] {
        const QString path = QFileDialog::getOpenFileName(parentWidget(), "Open a recipe",
                                                          textOf(lastFile_.parent_path()), kRecipeFilter);
        if (!path.isEmpty()) openRecipe(pathOf(path));
    });
    addCommand(storing, "&Save the recipe…", "save", {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { saveRecipe(); });
    addCommand(storing, "&Copy as a command line", "terminal", {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
               [this] { copyCommand(); });
    addCommand(storing, "Remove all steps", "close", {Qt::CTRL | Qt::Key_Delete},
               [this] { session_.recipe.replace({}, "remove all steps"); });
    addActions(storing->actions());
}

void RecipeMenu::openRecipe(const std::filesystem::path& path) {
    try {
        session_.recipe.replace(readRecipe(path), "open a recipe");
        lastFile_ = path;
    } catch (const Error& error) {
        Q_EMIT session_.failed(error.what());
    }
}

void RecipeMenu::saveRecipe() {
    QFileDialog dialog(parentWidget(), "Save the recipe", textOf(lastFile_), kRecipeFilter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted) return;
    try {
        lastFile_ = pathOf(dialog.selectedFiles().front());
        writeRecipe(session_.recipe.recipe(), lastFile_, true);  // The dialog has asked.
        Q_EMIT session_.succeeded("Saved " + textOf(lastFile_));
    } catch (const Error& error) {
        Q_EMIT session_.failed(error.what());
    }
}

void RecipeMenu::copyCommand() {
    if (!session_.library.opened()) return;
    Snapshot whole = session_.snapshot();
    whole.recipe = session_.recipe.recipe();
    const QString command = commandLineOf(whole);
    QGuiApplication::clipboard()->setText(command);
    Q_EMIT session_.succeeded(
        (whole.opened->path.empty() ? "Copied. Put your file in place of input.png:\n" : "Copied:\n") + command);
}

}  // namespace warplight::ui
