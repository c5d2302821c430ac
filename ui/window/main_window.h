#pragma once

#include <QMainWindow>

#include "ui/window/model/session.h"
#include "ui/window/model/settings.h"

namespace warplight::ui {

class Banner;
class Canvas;
class FileMenu;
class RecipeMenu;
class RecipePanel;
class ToolsMenu;
class ViewMenu;

/// Puts the widgets around a session, and keeps the settings file up to date.
class MainWindow : public QMainWindow {
public:
    /// The session must outlive the window.
    MainWindow(Session& session, QString settingsFile);

    /// An image, a folder or a recipe. Until there is an image, the sample stands in.
    void open(const std::filesystem::path& path);

    Canvas& canvas() const { return *canvas_; }
    Banner& banner() const { return *banner_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus();
    void addTools();
    void addDocks();
    void addWindowMenu();
    void addRegionCard();

    void connectMessages();
    void connectFigures();

    void restore(const Settings& settings);
    Settings settings() const;

    Session& session_;
    QString settingsFile_;
    Canvas* canvas_;
    Banner* banner_;
    FileMenu* files_ = nullptr;
    RecipeMenu* recipes_ = nullptr;
    ViewMenu* views_ = nullptr;
    ToolsMenu* tools_ = nullptr;
    RecipePanel* steps_ = nullptr;
    QDockWidget* strip_ = nullptr;
    QDockWidget* studies_ = nullptr;
    QByteArray defaultLayout_;
    bool closesOnceWritten_ = false;
    QTimer saveSoon_;
    std::optional<Worker> saving_{std::in_place};
};

}  // namespace warplight::ui
