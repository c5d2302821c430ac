#pragma once

#include <QGraphicsOpacityEffect>
#include <QWidget>

namespace warplight::ui {

/// How figures look once they no longer describe the image and the recipe.
inline void setFaded(QWidget* widget, bool faded) {
    if (widget->graphicsEffect() == nullptr) {
        auto* effect = new QGraphicsOpacityEffect(widget);
        effect->setOpacity(0.35);
        widget->setGraphicsEffect(effect);
    }
    widget->graphicsEffect()->setEnabled(faded);
}

}  // namespace warplight::ui
