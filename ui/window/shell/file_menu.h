#pragma once

#include <QMenu>

#include "ui/window/model/session.h"

class QMimeData;

namespace warplight::ui {

/// Images in and out: dialogs, the recent list, the clipboard, and moving through a folder or a stack.
class FileMenu : public QMenu {
    Q_OBJECT

public:
    FileMenu(Session& session, QWidget* parent);

    static bool canOpen(const QMimeData& data);
    /// What was dropped or pasted: an image, a folder, a recipe, or pixels.
    void openData(const QMimeData& data);
    void openPath(const std::filesystem::path& path);

    const QStringList& recent() const { return recent_; }
    void setRecent(const QStringList& recent) { recent_ = recent; }

    QAction* opening = nullptr;
    QAction* exporting = nullptr;

Q_SIGNALS:
    void recentChanged();
    void recipeOffered(const std::filesystem::path& path);

private:
    void addOpening();
    void addMoving();
    void addWriting();
    void remember(const std::filesystem::path& path);
    QString startFolder() const;

    Session& session_;
    QStringList recent_;
};

}  // namespace warplight::ui
