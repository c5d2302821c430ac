#pragma once

#include <QMenu>

#include "ui/window/model/session.h"

namespace warplight::ui {

/// Undo, adding filters, presets, recipe files and the command line.
class RecipeMenu : public QMenu {
public:
    /// The search opens over `canvas`.
    RecipeMenu(Session& session, QWidget* canvas, QWidget* parent);

    void openRecipe(const std::filesystem::path& path);

    QAction* undo = nullptr;
    QAction* redo = nullptr;
    QAction* searching = nullptr;
    QMenu* families = nullptr;
    QMenu* presetMenu = nullptr;
    QMenu* storing = nullptr;  ///< The commands for the recipe as a whole.

private:
    void addHistory();
    void addFilters(QWidget* canvas);
    void addStoring();
    void saveRecipe();
    void copyCommand();

    Session& session_;
    std::filesystem::path lastFile_ = "recipe.json";
};

}  // namespace warplight::ui
