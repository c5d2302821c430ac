#pragma once

#include <QMenu>
#include <functional>

#include "ui/window/look/controls.h"

namespace warplight::ui {

/// Adds a command to a menu. Its keys work in the whole window, and in floating docks.
inline QAction* addCommand(QMenu* menu, const QString& text, const QString& iconName, const QList<QKeySequence>& keys,
                           const std::function<void()>& run) {
    QAction* action = makeAction(menu, text, iconName, keys);
    QObject::connect(action, &QAction::triggered, menu, run);
    menu->addAction(action);
    return action;
}

}  // namespace warplight::ui
