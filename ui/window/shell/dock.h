#pragma once

#include <QDockWidget>

namespace warplight::ui {

/// A dock whose heading has room for the panel's own tools. Its name is its title.
class Dock : public QDockWidget {
public:
    Dock(const QString& title, QWidget* contents, const QList<QWidget*>& tools = {});
};

}  // namespace warplight::ui
