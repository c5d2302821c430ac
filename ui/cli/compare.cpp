#include "ui/cli/compare.h"

#include <format>
#include <iostream>
#include <memory>

#include <CLI/CLI.hpp>

#include "app/compare/findings.h"
#include "app/compare/reports.h"
#include "app/error.h"
#include "ui/cli/commands.h"
#include "ui/cli/options.h"
#include "ui/window/speed/exhibit.h"

namespace warplight::cli {
namespace {

Task taskOf(const CompareRequest& request) {
    const BackendChoice backend = chooseBackend(request.backend);
    const Document document = readDocument(request.input, request.reading);
    const auto pages = std::ssize(document.pages);
    const int page = request.page.value_or(1);
    if (page > pages)
        throw UsageError(std::format("--page {}: {} has {} page{}", page, request.input, pages, pages == 1 ? "" : "s"));
    if (pages > 1 && !request.page) printNote(std::format("comparing page 1 of {}; --page picks another", pages));
    return {document.pages[page - 1].image, request.recipe, backend.device, backend.whyCpu, request.input};
}

}  // namespace

int runCompare(const CompareRequest& request, std::ostream& out) {
    // Whatever can be refused is refused before the work.
    if (request.sweep) checkSweepTarget(request.recipe, *request.sweep);
    if (request.chart) {
        ui::checkChartFile(*request.chart, request.overwrite);
        if (std::error_code missing; std::filesystem::equivalent(*request.chart, request.input, missing))
            throw UsageError(std::format("--chart {} would replace the image that is compared", *request.chart));
    }
    const Task task = taskOf(request);

    const bool plain = !request.sweep && !request.amdahl;
    const Comparison comparison = (plain ? measure(task) : compareQuickly(task)).figures;
    ui::Exhibit exhibit = plain            ? ui::exhibitOf(task, comparison)
                          : request.amdahl ? ui::exhibitOf(task, measureWholeJob(task))
                                           : ui::exhibitOf(task, sweep(task, *request.sweep));
    Report& report = exhibit.report;
    if (!plain) addAgreement(report, comparison);

    out << (request.json ? toJson(report) : request.csv ? toCsv(report) : toText(report)) << std::flush;
    if (!out) throw Error("cannot write the report to standard output");
    if (request.chart) ui::saveCharts(exhibit, *request.chart, {.overwrite = request.overwrite});
    if (comparison.agrees()) return 0;
    printNote(agreementOf(comparison));
    return 1;
}

void addCompare(CLI::App& app) {
    const auto request = std::make_shared<CompareRequest>();
    CLI::App& command = *app.add_subcommand("compare", "Time the GPU against the CPU, and check that they agree");
    command.add_option("IN", request->input, "The image to read")->type_name("")->required();
    addStepOptions(command, request->recipe);
    CLI::Option* sweep = command.add_option("--sweep", request->sweep, "Time against the image's size or a parameter")
                             ->type_name("size|STEP.PARAMETER");
    command.add_flag("--amdahl", request->amdahl, "Time the whole job, with reading and writing")->excludes(sweep);
    CLI::Option* json = command.add_flag("--json", request->json, "Print JSON");
    command.add_flag("--csv", request->csv, "Print CSV")->excludes(json);
    command.add_option("--chart", request->chart, "Also draw a chart, as PNG or SVG")->type_name("FILE");
    command.add_flag("--overwrite", request->overwrite, "Replace an existing chart");
    addWholeNumber(command, "--page", {1, 1e6}, "The page of a stack (default: 1)", [request](int page) {
        request->page = page;
    })->type_name("N");
    addBackendOptions(command, request->backend);
    addReadOptions(command, request->reading);
    command.footer(
        "Without a GPU, compares one CPU thread with all. Exits 1 if a step's results differ beyond its tolerance.\n\n"
        "Examples:\n"
        "  warplight compare photo.jpg -f clahe -f unsharp\n"
        "  warplight compare photo.jpg -f gaussian:sigma=3 --sweep size --chart size.svg\n"
        "  warplight compare photo.jpg -f median --sweep median.radius --json");
    command.callback([request] {
        if (const int code = runCompare(*request, std::cout); code != 0) throw CLI::RuntimeError(code);
    });
}

}  // namespace warplight::cli
