#include "ui/window/speed/exhibit.h"

#include <algorithm>

#include "app/compare/findings.h"
#include "app/compare/reports.h"
#include "app/compare/units.h"

namespace warplight::ui {
namespace {

// The CPU is warm and the GPU cool, in every chart.
constexpr Ink kOneThread = Ink::Vermilion;
constexpr Ink kAllThreads = Ink::Orange;
constexpr Ink kKernels = Ink::Blue;
constexpr Ink kUpload = Ink::Sky;
constexpr Ink kDownload = Ink::Green;
constexpr Ink kTransfers = Ink::Green;

QString text(const std::string& utf8) { return QString::fromStdString(utf8); }

Axis axisOf(const QString& title, std::string (*format)(double), bool logarithmic = false) {
    return {title, logarithmic, [format](double value) { return text(format(value)); }};
}

ChartPoint pointOf(double x, const Timing& timing) { return {x, timing.median, timing.low, timing.high}; }

QString cpuWith(int threads) { return "CPU, " + text(formatThreads(threads)); }

Chart barsOfSteps(const Comparison& comparison) {
    Chart chart{.kind = Chart::Kind::GroupedBars,
                .title = "Time for each step",
                .y = axisOf(comparison.hasGpu() ? "Time (logarithmic)" : "Time", formatSeconds, comparison.hasGpu())};
    Series one{cpuWith(1), kOneThread};
    Series all{cpuWith(comparison.threads), kAllThreads};
    Series kernels{"GPU kernels", kKernels};
    for (const StepFigures& step : comparison.steps) {
        const auto row = static_cast<double>(chart.categories.size());
        chart.categories << QString("%1 %2").arg(step.index + 1).arg(text(step.text).section(':', 0, 0));
        if (step.oneThread) one.points.push_back(pointOf(row, *step.oneThread));
        all.points.push_back(pointOf(row, step.allThreads));
        if (step.kernels) kernels.points.push_back(pointOf(row, *step.kernels));
    }
    chart.series = {one, all, kernels};
    if (const auto& transfers = comparison.transfers) {
        const auto row = static_cast<double>(chart.categories.size());
        chart.categories << "transfers";
        chart.series.push_back({"Upload", kUpload, {pointOf(row, transfers->upload)}});
        chart.series.push_back({"Download", kDownload, {pointOf(row, transfers->download)}});
    }
    std::erase_if(chart.series, [](const Series& series) { return series.points.empty(); });
    return chart;
}

Chart barsOfJob(const WholeJob& job) {
    const Amdahl law = job.prediction();
    const auto everyRow = [](const Timing& timing) {
        return std::vector<ChartPoint>{{0, timing.median}, {1, timing.median}, {2, timing.median}};
    };
    Chart chart{.kind = Chart::Kind::StackedBars,
                .title = "Where the time goes, as predicted",
                .y = axisOf("Time for the whole job", formatSeconds),
                .categories = {job.hasGpu ? "CPU" : "1 thread",
                               (job.hasGpu ? "GPU" : text(formatThreads(job.threads()))) + ": " +
                                   text(formatRatio(law.predicted)),
                               "Ceiling: " + text(formatRatio(law.ceiling))},
                .series = {{"Reading", Ink::Grey, everyRow(job.reading)}}};
    const std::vector<ChartPoint> before = {{0, job.baselineFiltering.median}};
    const std::vector<ChartPoint> after = {{1, job.challengerFiltering.median}};
    if (job.hasGpu) {
        chart.series.insert(chart.series.end(),
                            {{"CPU filters", kAllThreads, before},
                             {"Transfers", kUpload, {{1, job.transfers.median}, {2, job.transfers.median}}},
                             {"Kernels", kKernels, after}});
    } else {
        chart.series.insert(chart.series.end(),
                            {{"Filters, 1 thread", kOneThread, before}, {"Filters, all threads", kAllThreads, after}});
    }
    chart.series.push_back({"Writing", Ink::Silver, everyRow(job.writing)});
    return chart;
}

Chart linesOfScaling(const WholeJob& job, double serialFraction) {
    Series ideal{"Ideal", Ink::Grey, {}, Stroke::Dashes};
    Series fitted{"Fit: " + text(formatShare(serialFraction)) + " serial", Ink::Purple, {}, Stroke::Line};
    Series measured{"Measured", kAllThreads};
    Axis threadAxis{.title = "CPU threads", .logarithmic = true};
    for (const auto& [count, seconds] : job.scaling) {
        const double threads = count;
        ideal.points.push_back({threads, threads});
        fitted.points.push_back({threads, speedUpOn(threads, serialFraction)});
        measured.points.push_back({threads, job.scaling.front().seconds / seconds});
        threadAxis.ticks.push_back(threads);
    }
    return {.title = "How the CPU scales",
            .x = threadAxis,
            .y = axisOf("Speed-up", formatRatio, true),
            .series = {ideal, fitted, measured}};
}

}  // namespace

Chart pairedBars(const Comparison& comparison) {
    Chart chart{.kind = Chart::Kind::StackedBars, .y = axisOf({}, formatSeconds)};
    const double all = comparison.allThreads().median;
    if (const auto& transfers = comparison.transfers) {
        chart.categories = {"CPU", "GPU"};
        chart.series = {{text(formatThreads(comparison.threads)), kAllThreads, {{0, all}}},
                        {"Upload", kUpload, {{1, transfers->upload.median}}},
                        {"Kernels", kKernels, {{1, comparison.kernels().median}}},
                        {"Download", kDownload, {{1, transfers->download.median}}}};
    } else {
        chart.categories = {"One", "All"};
        chart.series = {{cpuWith(1), kOneThread, {{0, comparison.oneThread().median}}},
                        {cpuWith(comparison.threads), kAllThreads, {{1, all}}}};
    }
    return chart;
}

Exhibit exhibitOf(const Task& task, const Comparison& comparison) {
    return {reportOf(task, comparison), {barsOfSteps(comparison)}};
}

Exhibit exhibitOf(const Task& task, const Sweep& sweep) {
    const Sides sides(sweep);
    Series baseline{text(sides.baseline), sweep.hasGpu ? kAllThreads : kOneThread};
    Series challenger{text(sides.challenger), sweep.hasGpu ? kTransfers : kAllThreads};
    Series kernels{"GPU kernels alone", kKernels};
    for (const SweepPoint& point : sweep.points) {
        baseline.points.push_back(pointOf(point.x, point.baseline));
        challenger.points.push_back(pointOf(point.x, point.challenger));
        kernels.points.push_back(pointOf(point.x, point.kernels));
    }

    const QString subject = sweep.isOverSize() ? "image size" : text(sweep.target);
    Chart chart{
        .title = "Time against " + subject,
        .x = sweep.isOverSize() ? axisOf("Image size", formatPixels, true) : Axis{subject, sweep.points.front().x > 0},
        .y = axisOf("Time", formatSeconds, true),
        .series = {baseline, challenger}};
    if (sweep.hasGpu) chart.series.push_back(kernels);
    if (const Lead lead = sweep.lead(); lead.since) {
        const QString winner = sweep.hasGpu ? (lead.challenger ? "GPU wins" : "CPU wins")
                                            : (lead.challenger ? "All threads win" : "One thread wins");
        chart.marks = {{*lead.since, winner + " from " + text(sweep.placeOf(roundToDigits(*lead.since, 2)))}};
    }
    if (sweep.isOverSize())
        chart.marks.push_back({static_cast<double>(task.source.format().pixels()), "This image", true});
    return {reportOf(task, sweep), {chart}};
}

Exhibit exhibitOf(const Task& task, const WholeJob& job) {
    Exhibit exhibit{reportOf(task, job), {barsOfJob(job)}};
    if (const auto serial = fitSerialFraction(job.scaling)) exhibit.charts.push_back(linesOfScaling(job, *serial));
    return exhibit;
}

Exhibit exhibitOf(const std::vector<DeviceSpeeds>& devices, const std::optional<Display>& display) {
    Chart chart{.kind = Chart::Kind::GroupedBars,
                .title = "Memory against the bus",
                .y = axisOf("Measured speed", formatByteRate),
                .series = {{"Copy on the device", kKernels}, {"Upload", kUpload}, {"Download", kDownload}}};
    for (const DeviceSpeeds& speeds : devices) {
        if (!speeds.failure.empty()) continue;
        const auto row = static_cast<double>(chart.categories.size());
        chart.categories << QString("Device %1").arg(speeds.device.index);
        chart.series[0].points.push_back({row, speeds.copy});
        chart.series[1].points.push_back({row, speeds.upload});
        chart.series[2].points.push_back({row, speeds.download});
    }
    return {reportOf(devices, display), chart.categories.isEmpty() ? std::vector<Chart>{} : std::vector{chart}};
}

void saveCharts(const Exhibit& exhibit, const std::filesystem::path& path, ChartFileOptions options) {
    const Report& report = exhibit.report;
    std::vector<Chart> charts = exhibit.charts;
    for (std::size_t index = 0; index < std::min(charts.size(), report.findings.size()); ++index)
        charts[index].subtitle = text(report.findings[index]);
    charts.back().footnote = text(report.subject + "\n" + report.machine).trimmed();
    options.size.rheight() += 60 * static_cast<int>(std::max<qsizetype>(charts.front().categories.size() - 4, 0));
    saveCharts(charts, path, options);
}

}  // namespace warplight::ui
