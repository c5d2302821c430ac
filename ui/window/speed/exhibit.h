#pragma once

#include "app/compare/machine.h"
#include "app/compare/sweep.h"
#include "app/compare/whole_job.h"
#include "ui/window/chart/chart_file.h"

namespace warplight::ui {

/// The outcome of a study, ready to show or to save. The panel and the command both start from it.
struct Exhibit {
    Report report;
    std::vector<Chart> charts;
};

Exhibit exhibitOf(const Task& task, const Comparison& comparison);
Exhibit exhibitOf(const Task& task, const Sweep& sweep);
Exhibit exhibitOf(const Task& task, const WholeJob& job);
Exhibit exhibitOf(const std::vector<DeviceSpeeds>& devices, const std::optional<Display>& display);

/// The CPU beside the GPU's upload, kernels and download; without a GPU, one thread beside all.
Chart pairedBars(const Comparison& comparison);

/// With the conclusion, the subject, the hardware and the versions, so that the file speaks for itself.
void saveCharts(const Exhibit& exhibit, const std::filesystem::path& path, ChartFileOptions options);

}  // namespace warplight::ui
