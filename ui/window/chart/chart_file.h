#pragma once

#include <QSize>
#include <filesystem>
#include <span>

#include "ui/window/chart/chart.h"

namespace warplight::ui {

struct ChartFileOptions {
    QSize size{760, 440};  ///< Of each chart. A PNG has twice as many pixels each way.
    bool dark = false;
    bool overwrite = false;
};

/// Throws what saveCharts would, so that long work need not be done first.
void checkChartFile(const std::filesystem::path& path, bool overwrite);

/// Writes the charts, one below the other, as PNG or SVG by the extension. Needs neither a display nor a running Qt
/// application.
void saveCharts(std::span<const Chart> charts, const std::filesystem::path& path, const ChartFileOptions& options = {});

}  // namespace warplight::ui
