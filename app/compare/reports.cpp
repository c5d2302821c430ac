#include "app/compare/reports.h"

#include <format>

#include "app/compare/findings.h"
#include "app/compare/machine.h"
#include "app/compare/units.h"

namespace warplight {
namespace {

using Cell = decltype(Figure::value);

template <class T>
Cell cellOf(const std::optional<T>& value) {
    return value ? Cell(*value) : Cell();
}

/// Empty for what was not run.
Cell cellOf(const Timing& timing) { return timing.runs > 0 ? Cell(timing) : Cell(); }

Cell quotient(double dividend, double divisor) {
    return dividend > 0 && divisor > 0 ? Cell(dividend / divisor) : Cell();
}

void append(Row& row, const Row& more) { row.insert(row.end(), more.begin(), more.end()); }

Report finished(Report report, const Task& task, std::vector<std::string> findings) {
    report.findings = std::move(findings);
    if (task.device == nullptr)
        report.findings.push_back(task.whyNoGpu.empty() ? "No GPU took part."
                                                        : std::format("No GPU took part: {}.", task.whyNoGpu));
    return report;
}

Row figuresOf(const Difference& difference, const std::string& prefix) {
    return {{.key = prefix + "identical", .value = difference.identical()},
            {.key = prefix + "largest_difference", .value = difference.largest},
            {.key = prefix + "differing_share",
             .value = static_cast<double>(difference.differing) / static_cast<double>(difference.pixels)},
            {.key = prefix + "psnr_db", .value = difference.psnr}};
}

Row agreementFigures(const Comparison& comparison) {
    Row row = {{.key = "agrees", .value = comparison.agrees()}};
    append(row, figuresOf(comparison.endToEnd, "end_to_end_"));
    return row;
}

std::string verdictOn(const Difference& difference) {
    if (difference.identical()) return "identical";
    return std::format("{}up to {} (tolerance {})",
                       difference.tolerable ? "" : "WRONG: ", formatSample(difference.largest),
                       formatSample(difference.allowed));
}

/// One line of the measurement: a step, a transfer or a total.
struct Line {
    std::string name;
    std::size_t pixels = 0;
    Timing oneThread;
    Timing allThreads;
    Timing gpu;
    std::size_t bytes = 0;
    std::string difference;
};

Row rowOf(const Line& line, const Comparison& comparison) {
    const double megapixels = static_cast<double>(line.pixels) / 1e6;
    const double cpu = line.allThreads.median;
    const double gpu = line.gpu.median;
    Row row = {{"name", "Step", line.name},
               {"one_thread_seconds", "1 thread", cellOf(line.oneThread)},
               {"all_threads_seconds", formatThreads(comparison.threads), cellOf(line.allThreads)}};
    if (comparison.hasGpu()) row.push_back({"gpu_seconds", "GPU", cellOf(line.gpu)});
    append(row, {{"speedup", "Speed-up",
                  comparison.hasGpu() ? quotient(cpu, gpu) : quotient(line.oneThread.median, cpu), Unit::Ratio},
                 {"cpu_megapixels_per_second", "CPU Mpx/s", quotient(megapixels, cpu)}});
    if (comparison.hasGpu())
        append(row, {{"gpu_megapixels_per_second", "GPU Mpx/s", quotient(megapixels, gpu)},
                     {"share_of_copy_speed", "Of copy",
                      quotient(static_cast<double>(line.bytes), gpu * comparison.copySpeed.value_or(0)), Unit::Share}});
    row.push_back({"", "Difference", line.difference});
    return row;
}

Table stepsOf(const Comparison& comparison) {
    Table table{"steps"};
    for (const StepFigures& step : comparison.steps) {
        const Line line{std::format("{} {}", step.index + 1, shortened(step.text)),
                        step.pixels,
                        step.oneThread.value_or(Timing{}),
                        step.allThreads,
                        step.kernels.value_or(Timing{}),
                        step.bytes,
                        verdictOn(step.difference)};
        Row row = rowOf(line, comparison);
        row.front().key.clear();
        row.insert(row.begin(), {{.key = "step", .value = step.index + 1.}, {.key = "name", .value = step.text}});
        append(row, figuresOf(step.difference, ""));
        append(row, {{.key = "tolerance", .value = step.difference.allowed},
                     {.key = "within_tolerance", .value = step.difference.tolerable}});
        table.rows.push_back(row);
    }
    return table;
}

Table totalsOf(const Comparison& comparison, std::size_t pixels) {
    const Difference& endToEnd = comparison.endToEnd;
    Line steps{comparison.hasGpu() ? "Kernels alone" : "All steps", pixels, comparison.oneThread(),
               comparison.allThreads(), comparison.kernels()};
    steps.difference = endToEnd.identical() ? "identical" : "up to " + formatSample(endToEnd.largest);
    Table table{"totals", {rowOf(steps, comparison)}};
    if (const auto& transfers = comparison.transfers) {
        for (const Line& line :
             {Line{.name = "Upload", .pixels = pixels, .gpu = transfers->upload},
              Line{.name = "Download", .pixels = pixels, .gpu = transfers->download},
              Line{"With transfers", pixels, steps.oneThread, steps.allThreads, comparison.withTransfers()}})
            table.rows.push_back(rowOf(line, comparison));
    }
    return table;
}

Row figuresOf(const Lead& lead, const std::string& prefix, const std::string& challenger, const std::string& baseline) {
    return {{.key = prefix + "winner", .value = lead.challenger ? challenger : baseline},
            {.key = prefix + "crossover", .value = cellOf(lead.since)}};
}

}  // namespace

Report reportOf(const Task& task, const Comparison& comparison) {
    Report report = startReport("measure", task);
    report.tables = {stepsOf(comparison), totalsOf(comparison, task.source.format().pixels())};
    const Cell speedUp = quotient(comparison.baseline().median, comparison.challenger().median);
    if (comparison.hasGpu()) {
        report.summary = {{.key = "speedup_kernels_alone",
                           .value = quotient(comparison.allThreads().median, comparison.kernels().median)},
                          {.key = "speedup_with_transfers", .value = speedUp},
                          {.key = "copy_bytes_per_second", .value = cellOf(comparison.copySpeed)}};
    } else {
        report.summary = {{.key = "speedup_all_threads", .value = speedUp}};
    }
    append(report.summary, agreementFigures(comparison));

    std::vector<std::string> findings = findingsOf(comparison);
    findings.emplace_back("Times are medians; ± spans half of the runs.");
    if (comparison.copySpeed)
        findings.back() += std::format(" This card copies {}.", formatByteRate(*comparison.copySpeed));
    return finished(report, task, findings);
}

Report reportOf(const Task& task, const Sweep& sweep) {
    const Sides sides(sweep);
    Table table{"points"};
    for (const SweepPoint& point : sweep.points) {
        Row row = {
            sweep.isOverSize() ? Figure{"pixels", "Size", point.x, Unit::Pixels}
                               : Figure{"value", sweep.target, point.x, Unit::Exact},
            {sweep.hasGpu ? "cpu_seconds" : "one_thread_seconds", sides.baseline, point.baseline},
            {sweep.hasGpu ? "with_transfers_seconds" : "all_threads_seconds", sides.challenger, point.challenger},
            {"speedup", "Speed-up", quotient(point.baseline.median, point.challenger.median), Unit::Ratio}};
        if (sweep.hasGpu)
            append(row, {{"kernels_seconds", "Kernels alone", point.kernels},
                         {"speedup_kernels_alone", "Speed-up", quotient(point.baseline.median, point.kernels.median),
                          Unit::Ratio}});
        table.rows.push_back(row);
    }

    Report report = startReport("sweep", task);
    report.tables = {table};
    report.summary = {{.key = "target", .value = sweep.target}};
    append(report.summary,
           figuresOf(sweep.lead(), "", sweep.hasGpu ? "gpu" : "all_threads", sweep.hasGpu ? "cpu" : "one_thread"));
    if (sweep.hasGpu) append(report.summary, figuresOf(sweep.leadOfKernels(), "kernels_alone_", "gpu", "cpu"));
    return finished(report, task, findingsOf(sweep));
}

Report reportOf(const Task& task, const WholeJob& job) {
    const Sides sides(job.hasGpu, job.threads());
    const auto phase = [&](std::string name, const Timing& baseline, const Timing& challenger) -> Row {
        return {
            {"name", "Phase", std::move(name)},
            {job.hasGpu ? "all_threads_seconds" : "one_thread_seconds", sides.baseline, cellOf(baseline)},
            {job.hasGpu ? "gpu_seconds" : "all_threads_seconds", job.hasGpu ? "GPU" : sides.challenger, challenger}};
    };
    Table phases{"phases",
                 {phase("Reading " + job.readAs, job.reading, job.reading),
                  phase("Filtering", job.baselineFiltering, job.challengerFiltering),
                  phase("Writing " + job.writtenAs, job.writing, job.writing),
                  phase("Whole job", job.baselineWhole, job.challengerWhole)}};
    if (job.hasGpu) phases.rows.insert(phases.rows.begin() + 2, phase("Transfers", {}, job.transfers));

    Table scaling{"scaling"};
    for (const auto& [threads, seconds] : job.scaling)
        scaling.rows.push_back({{"threads", "Threads", static_cast<double>(threads), Unit::Exact},
                                {"seconds", "Filtering", seconds, Unit::Seconds},
                                {"speedup", "Speed-up", job.scaling.front().seconds / seconds, Unit::Ratio}});

    const Amdahl law = job.prediction();
    Report report = startReport("amdahl", task);
    report.tables = {phases, scaling};
    report.summary = {{.key = "filtering_share", .value = law.share},
                      {.key = "filtering_speedup", .value = law.partSpeedUp},
                      {.key = "predicted_speedup", .value = law.predicted},
                      {.key = "measured_speedup", .value = job.measuredSpeedUp()},
                      {.key = "ceiling", .value = law.ceiling},
                      {.key = "serial_fraction", .value = cellOf(fitSerialFraction(job.scaling))}};
    return finished(report, task, findingsOf(job));
}

void addAgreement(Report& report, const Comparison& comparison) {
    append(report.summary, agreementFigures(comparison));
    report.findings.push_back(agreementOf(comparison));
}

}  // namespace warplight
