#include "tests/bench/kernels/report.h"

#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "app/text.h"
#include "tests/bench/kernels/verdict.h"

namespace warplight::bench {
namespace {

constexpr std::string_view kColumns = "{:<52} {:>9} {:>6} {:>9} {:>7} {:>6} {:>7} {:>6}  {}\n";

std::string microseconds(const Timing& timing) { return std::format("{:.1f}", timing.median * 1e6); }

nlohmann::ordered_json toJson(const Timing& timing) {
    return {{"seconds", timing.median}, {"low", timing.low}, {"high", timing.high}, {"runs", timing.runs}};
}

}  // namespace

std::string tableHead(const Setting& setting) {
    return std::format("{}, against {}. Median times in µs.\n\n", setting.hardware, setting.peer) +
           std::format(kColumns, "Case", "Ours", "Spread", "Peer", "Ratio", "Target", "Copy", "Copies", "Peer's route");
}

std::string tableLine(const Row& row) {
    const Case& benchmark = row.benchmark;
    std::string remarks = row.peer ? row.peer->route : "";
    if (!row.slow.empty()) remarks += "  SLOW: " + join(row.slow, "; ");
    if (!row.wrong.empty()) remarks += "  WRONG: " + join(row.wrong, "; ");
    const std::string target = benchmark.mostCopies                 ? std::format("<{:g}", *benchmark.mostCopies)
                               : benchmark.leastSpeedUp && row.peer ? std::format("{:g}x", *benchmark.leastSpeedUp)
                                                                    : "";
    return std::format(
        kColumns, benchmark.name, microseconds(row.ours),
        std::format("{:.0f}%", 100 * (row.ours.high - row.ours.low) / row.ours.median),
        row.peer ? microseconds(row.peer->timing) : "", row.peer ? std::format("{:.2f}x", row.speedUp()) : "", target,
        row.copy ? microseconds(*row.copy) : "", row.copy ? std::format("{:.2f}", row.copies()) : "", remarks);
}

std::string tableFoot(std::span<const Row> rows) {
    return std::format("\n{} cases, {} slow, {} wrong. The geometric mean of the ratios is {:.2f}x.\n", rows.size(),
                       std::ranges::count_if(rows, [](const Row& row) { return !row.slow.empty(); }),
                       std::ranges::count_if(rows, [](const Row& row) { return !row.wrong.empty(); }),
                       meanSpeedUp(rows));
}

std::string toJson(const Setting& setting, std::span<const Row> rows) {
    nlohmann::ordered_json cases = nlohmann::ordered_json::array();
    for (const Row& row : rows) {
        nlohmann::ordered_json entry = {
            {"name", row.benchmark.name}, {"step", row.benchmark.step}, {"ours", toJson(row.ours)}};
        if (row.peer) {
            entry["peer"] = toJson(row.peer->timing);
            entry["peer"]["route"] = row.peer->route;
            entry["speedUp"] = row.speedUp();
        }
        if (row.copy) entry["copy"] = toJson(*row.copy);
        if (row.benchmark.leastSpeedUp) entry["leastSpeedUp"] = *row.benchmark.leastSpeedUp;
        if (row.benchmark.mostCopies) entry["mostCopies"] = *row.benchmark.mostCopies;
        entry["slow"] = row.slow;
        entry["wrong"] = row.wrong;
        cases.push_back(entry);
    }
    const nlohmann::ordered_json report = {{"version", 1},
                                           {"hardware", setting.hardware},
                                           {"peer", setting.peer},
                                           {"meanSpeedUp", meanSpeedUp(rows)},
                                           {"cases", cases}};
    return report.dump(2) + '\n';
}

}  // namespace warplight::bench
