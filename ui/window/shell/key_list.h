#pragma once

class QMenuBar;

namespace warplight::ui {

/// Opens a dialog that lists the keys of every menu, and the gestures.
void showKeyList(QMenuBar* menus);

}  // namespace warplight::ui
