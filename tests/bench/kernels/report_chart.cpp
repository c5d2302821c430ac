#include "tests/bench/kernels/report_chart.h"

#include <fstream>

#include <nlohmann/json.hpp>

#include "app/error.h"
#include "ui/window/chart/chart_file.h"

namespace warplight::bench {
namespace {

QString textOf(const nlohmann::json& value) { return QString::fromStdString(value.get<std::string>()); }

QString formatSeconds(double seconds) {
    return seconds < 999.5e-6 ? QString("%1 µs").arg(seconds * 1e6, 0, 'g', 3)
                              : QString("%1 ms").arg(seconds * 1e3, 0, 'g', 3);
}

}  // namespace

void drawReport(const std::filesystem::path& report, const std::filesystem::path& chartFile) {
    std::ifstream file(report);
    if (!file) throw Error("cannot read the report '" + report.string() + "'; --json makes one");
    const nlohmann::json json = nlohmann::json::parse(file);

    const QString peer = textOf(json.at("peer"));
    ui::Chart chart{.kind = ui::Chart::Kind::GroupedBars,
                    .title = "Warplight against " + peer,
                    .subtitle = textOf(json.at("hardware")) + ". Median times; shorter is faster.",
                    .y = {.logarithmic = true, .format = formatSeconds}};
    for (const nlohmann::json& row : json.at("cases"))
        chart.categories << textOf(row.at("name")) +
                                (row.contains("speedUp")
                                     ? QString(" (%1×)").arg(row["speedUp"].get<double>(), 0, 'f', 1)
                                     : "");

    const auto addSeries = [&](const char* key, const QString& name, ui::Ink ink) {
        ui::Series series{.name = name, .ink = ink};
        for (double index = 0; const nlohmann::json& row : json.at("cases")) {
            if (row.contains(key)) series.points.push_back({.x = index, .y = row[key].at("seconds").get<double>()});
            ++index;
        }
        if (!series.points.empty()) chart.series.push_back(series);
    };
    addSeries("peer", peer, ui::Ink::Orange);
    addSeries("ours", "Warplight", ui::Ink::Blue);
    addSeries("copy", "A copy of the same bytes", ui::Ink::Grey);

    const int height = 140 + 16 * static_cast<int>(chart.series.size() * chart.categories.size());
    ui::saveCharts({&chart, 1}, chartFile, {.size = {860, height}, .overwrite = true});
}

}  // namespace warplight::bench
