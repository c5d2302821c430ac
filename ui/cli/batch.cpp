#include <atomic>
#include <chrono>
#include <csignal>
#include <format>
#include <future>
#include <iostream>
#include <memory>
#include <mutex>

#include <CLI/CLI.hpp>
#include <malloc.h>

#include "app/batch/summary.h"
#include "app/text.h"
#include "ui/cli/commands.h"
#include "ui/cli/options.h"
#include "ui/cli/progress.h"

namespace warplight::cli {
namespace {

using batch::Item;
using batch::Plan;
using batch::Status;

constexpr int kFailed = 1;
constexpr int kSignalled = 128;  ///< Plus the signal's number, as in a shell.

std::atomic<int> caughtSignal = 0;

/// The first Ctrl+C asks the run to stop. A second one ends the process, which is as safe.
void catchSignals() {
    struct sigaction action{};
    action.sa_handler = [](int signal) { caughtSignal = signal; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

/// Or each file's buffers go back to the system, and the next file pays for every page again.
void reuseBuffers() {
    constexpr int kLargestReusedBuffer = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestReusedBuffer);
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestReusedBuffer);
}

void printPlan(const Plan& plan) {
    for (const Item& item : plan.items) {
        if (item.status == Status::Pending) {
            std::println(std::cout, "{} -> {}", item.input, join(item.outputs, ", "));
            for (const std::string& note : item.notes) std::println(std::cout, "    {}", note);
        } else {
            std::println(std::cout, "{}: {}{}{}", item.input, nameOf(item.status), item.cause.empty() ? "" : ": ",
                         item.cause);
        }
    }
    std::println(std::cout, "Dry run, nothing was written: {}", describeCounts(plan));
}

batch::Run runWithProgress(Plan& plan) {
    Progress progress(plan.count(Status::Pending));
    std::mutex mutex;
    std::size_t finished = 0;
    const batch::Observer observer = [&](std::size_t, const Item& item) {
        const std::scoped_lock lock(mutex);
        if (item.status == Status::Done || item.status == Status::Failed) ++finished;
        if (item.status != Status::Failed) return;
        progress.clear();
        printNote(item.cause);
    };

    std::stop_source stop;
    catchSignals();
    auto run = std::async(std::launch::async, [&] { return runPlan(plan, stop.get_token(), observer); });
    while (run.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (caughtSignal != 0) stop.request_stop();
        const std::scoped_lock lock(mutex);
        progress.show(finished);
    }
    return run.get();
}

void printSummary(const Plan& plan, const batch::Run& run) {
    for (const std::string& note : describeNotes(plan)) printNote(note);
    for (const std::string& note : run.notes) printNote(note);
    if (!run.fault.empty()) printNote(run.fault);
    if (plan.count(Status::Pending) > 0) printNote("stopped; the same command finishes the remaining files");

    for (const Item& item : plan.items)
        if (item.status == Status::Failed) std::println(std::cout, "Failed: {}: {}", item.input, item.cause);
    for (const std::string& line : describeRun(plan, run)) std::cout << line << '\n';
}

void runBatch(const batch::Request& request, bool dryRun) {
    Plan plan = makePlan(request, dryRun ? batch::Foresight::Losses : batch::Foresight::Names);
    if (dryRun) {
        printPlan(plan);
    } else {
        reuseBuffers();
        const batch::Run run = runWithProgress(plan);
        printSummary(plan, run);
        if (!run.fault.empty()) throw CLI::RuntimeError(kFailed);
        if (plan.count(Status::Pending) > 0) throw CLI::RuntimeError(kSignalled + caughtSignal);
    }
    if (plan.count(Status::Failed) > 0) throw CLI::RuntimeError(kFailed);
}

void addFolderOptions(CLI::App& command, batch::Request& request) {
    using Text = const std::string&;
    const auto addText = [&](const char* name, const char* help, const std::function<void(Text)>& set) {
        return command.add_option_function<std::string>(name, set, help);
    };
    command.add_flag("-r,--recursive", request.recursive, "Read subfolders too, and mirror them");
    addText("--include", "Only files that match, such as '*.jpg'; repeat it for more",
            [&](Text glob) { request.include.push_back(glob); })
        ->type_name("GLOB")
        ->trigger_on_parse();
    command.add_option("--format", request.format, "Of the outputs (default: each file's own)")
        ->type_name("jpg|png|tif|webp|bmp|pnm|pgm|ppm|pbm");
    command.add_option("--name", request.name, "Of each output, from {stem}, {ext} and {folder} (default: {stem})")
        ->type_name("TEMPLATE");
    addText("--report", "Write a row for each file, as .csv or .json", [&](Text path) {
        request.report = path;
    })->type_name("FILE");
    addText("--shard", "Do only part I of N, with I from 1", [&](Text text) {
        request.shard = batch::Shard::parse(text);
    })->type_name("I/N");
    addWholeNumber(command, "--jobs", {1, 1024}, "Files in flight (default: the cores, and more with a GPU)",
                   [&](int jobs) { request.jobs = jobs; })
        ->type_name("N");
    addWholeNumber(command, "--memory", {1, 1e8}, "The budget for files in flight (default: half of what is free)",
                   [&](int mebibytes) { request.memory = static_cast<std::size_t>(mebibytes) << 20U; })
        ->type_name("MIB");
}

}  // namespace

void addBatch(CLI::App& app) {
    const auto request = std::make_shared<batch::Request>();
    CLI::App& command = *app.add_subcommand("batch", "Filter or convert a folder");
    const auto addFolder = [&](const char* name, std::filesystem::path& folder, const char* help) {
        const auto set = [&folder](const std::string& text) { folder = text; };
        command.add_option_function<std::string>(name, set, help)->type_name("")->required();
    };
    addFolder("IN_FOLDER", request->input, "The folder to read");
    addFolder("OUT_FOLDER", request->output, "The folder to write; it is made if need be");
    addStepOptions(command, request->recipe);
    addFolderOptions(command, *request);
    const CLI::Option* dryRun = command.add_flag("--dry-run", "Print the plan and what would be lost; write nothing");
    addBackendOptions(command, request->backend);
    addReadOptions(command, request->reading);
    addWriteOptions(command, request->writing);
    command.footer(
        "After Ctrl+C or a kill, the same command finishes the remaining files.\n\n"
        "Examples:\n"
        "  warplight batch photos sharp -f clahe -f unsharp --recursive\n"
        "  warplight batch scans web --include '*.tif' --format jpg --name '{stem}-web' --dry-run\n"
        "  warplight batch photos sharp --recipe look.json --shard 2/4 --device 1 --report 2.csv");
    command.callback([request, dryRun] { runBatch(*request, dryRun->count() > 0); });
}

}  // namespace warplight::cli
