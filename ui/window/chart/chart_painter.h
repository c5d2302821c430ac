#pragma once

#include "ui/window/chart/chart_layout.h"
#include "ui/window/look/theme.h"

class QPainter;

namespace warplight::ui {

QColor colourOf(Ink ink, const Theme& colours);

/// Leaves the background as it is. With a pointer, also shows the values under it.
void paintChart(QPainter& painter, const ChartLayout& layout, const Theme& colours,
                std::optional<QPointF> pointer = {});

}  // namespace warplight::ui
