#pragma once

#include <QIcon>

namespace warplight::ui {

/// resources/icons/NAME.svg, sharp at any size, with its `currentColor` following the theme and the control's state.
QIcon icon(const QString& name);

}  // namespace warplight::ui
