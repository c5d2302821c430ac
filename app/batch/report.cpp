#include "app/batch/report.h"

#include <cmath>
#include <format>

#include <nlohmann/json.hpp>

#include "app/csv.h"
#include "app/files/atomic_file.h"
#include "app/text.h"

namespace warplight::batch {
namespace {

constexpr int kVersion = 1;

/// Stands for the input in the journal. No input's path starts with a slash.
std::string authorOf(const Plan& plan) { return "/report/" + plan.request.shard.label(); }

std::string extensionOf(const Plan& plan) { return lowerCase(plan.request.report.extension().string()); }

double milliseconds(double seconds) { return std::round(seconds * 1e5) / 100; }

std::string asCsv(const Plan& plan) {
    std::vector<std::string> header = {"input", "output", "status", "cause", "notes", "decoder", "backend"};
    for (const std::string_view stage : kStageNames) header.push_back(std::format("{}_ms", stage));
    std::string csv = csvRow(header);
    for (const Item& item : plan.items) {
        std::vector<std::string> row = {
            csvText(item.input),  csvText(join(item.outputs, "; ")), csvText(nameOf(item.status)),
            csvText(item.cause),  csvText(join(item.notes, "; ")),   csvText(item.decoder),
            csvText(item.backend)};
        for (const double seconds : item.seconds) row.push_back(formatNumber(milliseconds(seconds)));
        csv += csvRow(row);
    }
    return csv;
}

std::string asJson(const Plan& plan) {
    using Json = nlohmann::ordered_json;
    Json files = Json::array();
    for (const Item& item : plan.items) {
        Json& row = files.emplace_back(Json{{"input", item.input},
                                            {"outputs", item.outputs},
                                            {"status", nameOf(item.status)},
                                            {"cause", item.cause},
                                            {"notes", item.notes},
                                            {"decoder", item.decoder},
                                            {"backend", item.backend}});
        for (std::size_t stage = 0; stage < kStageNames.size(); ++stage)
            row[std::format("{}_ms", kStageNames[stage])] = milliseconds(item.seconds[stage]);
    }
    const Json report = {{"version", kVersion},
                         {"input", plan.request.input.string()},
                         {"output", plan.request.output.string()},
                         {"files", std::move(files)}};
    return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';  // A name need not be UTF-8.
}

}  // namespace

void checkReport(const Plan& plan) {
    const std::filesystem::path& path = plan.request.report;
    if (path.empty()) return;
    if (extensionOf(plan) != ".csv" && extensionOf(plan) != ".json")
        throw UsageError(std::format("--report must end in .csv or .json, not '{}'", path.filename().string()));
    if (plan.request.writing.overwrite || !stampOf(path)) return;
    const Origin* origin = plan.history->originOf(path);
    if (origin == nullptr || origin->input != authorOf(plan)) throw FileExists(path);
}

void writeReport(const Plan& plan, Journal& journal) {
    checkReport(plan);
    AtomicFile file(plan.request.report, true);
    file.write(extensionOf(plan) == ".csv" ? asCsv(plan) : asJson(plan));
    file.commit([&](const std::filesystem::path&, int descriptor) {
        journal.willWrite(plan.request.report, stampOfOpenFile(descriptor), authorOf(plan), {});
    });
}

}  // namespace warplight::batch
