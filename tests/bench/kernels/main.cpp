#include <QCommandLineParser>
#include <QCoreApplication>
#include <QRegularExpression>
#include <algorithm>
#include <format>
#include <iostream>

#include <nppcore.h>
#include <opencv2/core/utility.hpp>

#include "app/error.h"
#include "app/image/thread_pool.h"
#include "tests/bench/kernels/cpu_contest.h"
#include "tests/bench/kernels/gpu_contest.h"
#include "tests/bench/kernels/report.h"
#include "tests/bench/kernels/report_chart.h"
#include "tests/bench/kernels/verdict.h"

namespace warplight::bench {
namespace {

/// Prints the table as it grows. With `--json` it goes to standard error.
int runCases(const QCommandLineParser& options, std::vector<Case> cases, const Setting& setting,
             const std::function<Row(const Case&)>& measure) {
    const QRegularExpression only(options.value("only"), QRegularExpression::CaseInsensitiveOption);
    std::erase_if(cases, [&](const Case& one) { return !QString::fromStdString(one.name).contains(only); });
    if (cases.empty()) throw Error("no case matches '" + only.pattern().toStdString() + "'");

    std::ostream& table = options.isSet("json") ? std::cerr : std::cout;
    table << tableHead(setting);
    std::vector<Row> rows;
    for (const Case& benchmark : cases) {
        Row row{.benchmark = benchmark};
        try {
            row = measure(benchmark);
            judge(row, rows);
        } catch (const std::exception& error) {
            row.wrong.emplace_back(error.what());
        }
        table << tableLine(row) << std::flush;
        rows.push_back(std::move(row));
    }
    table << tableFoot(rows);
    if (options.isSet("json")) std::cout << toJson(setting, rows);
    return std::ranges::all_of(rows, [](const Row& row) { return row.wrong.empty(); }) ? 0 : 1;
}

int run(const QCommandLineParser& options) {
    if (options.isSet("chart")) {
        drawReport(options.positionalArguments().value(0).toStdString(), options.value("chart").toStdString());
        return 0;
    }
    if (options.isSet("cpu")) {
        Inputs inputs;
        return runCases(options, cpuCases(),
                        {std::format("{} CPU threads", cv::getNumThreads()), "OpenCV " + cv::getVersionString()},
                        [&](const Case& benchmark) { return runCpuContest(benchmark, inputs); });
    }
    const bool sweep = options.isSet("sweep");
    GpuContest contest(!sweep);
    const NppLibraryVersion& npp = *nppGetLibVersion();
    return runCases(options, sweep ? sweepCases() : targetCases(),
                    {contest.device().name, std::format("NPP {}.{}.{}", npp.major, npp.minor, npp.build)},
                    [&](const Case& benchmark) { return contest.run(benchmark); });
}

}  // namespace
}  // namespace warplight::bench

int main(int argc, char** argv) try {
    warplight::useSleepingThreads();
    const QCoreApplication application(argc, argv);
    QCommandLineParser options;
    options.setApplicationDescription(
        "Times Warplight's kernels, NPP's fastest route and a plain copy at 24 megapixels, and checks their outputs.\n"
        "Exits with 1 if an output is wrong.");
    options.addHelpOption();
    options.addOptions({
        {"sweep", "Time every filter over pixel types, sizes, pictures and radii."},
        {"cpu", "Time the CPU back end against plain OpenCV calls."},
        {"only", "Run only the cases whose names match this regular expression.", "pattern"},
        {"json", "Print JSON, and the table to standard error."},
        {"chart", "Time nothing, and draw the JSON report into this SVG or PNG file.", "file"},
    });
    options.addPositionalArgument("report", "The report for --chart.", "[report.json]");
    options.process(application);
    return warplight::bench::run(options);
} catch (const std::exception& error) {
    std::cerr << "warplight-bench: " << error.what() << '\n';
    return 1;
}
