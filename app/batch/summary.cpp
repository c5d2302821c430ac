#include "app/batch/summary.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <map>
#include <utility>

#include "app/text.h"

namespace warplight::batch {
namespace {

using Tally = std::map<std::string_view, std::size_t>;

/// Such as "2 not included, 1 hidden folder".
std::string describe(const Tally& tally, std::string_view link) {
    std::vector<std::string> parts;
    for (const auto& [name, count] : tally) parts.push_back(std::format("{} {}{}", count, link, name));
    return join(parts, ", ");
}

std::string describeRate(double filesPerSecond) {
    return std::format("{:.{}f} files/s", filesPerSecond, filesPerSecond < 1 ? 2 : filesPerSecond < 100 ? 1 : 0);
}

std::string describeCounts(const Plan& plan, std::vector<std::string> parts, std::string_view pending) {
    for (const Status status : {Status::Pending, Status::DoneEarlier, Status::Failed}) {
        if (const std::size_t count = plan.count(status); count > 0)
            parts.push_back(std::format("{} {}", count, status == Status::Pending ? pending : nameOf(status)));
    }
    if (parts.empty()) parts.emplace_back("no images");

    Tally causes;
    for (const Item& item : plan.items)
        if (item.status == Status::Skipped) ++causes[item.cause];
    if (!causes.empty())
        parts.push_back(std::format("{} skipped ({})", plan.count(Status::Skipped), describe(causes, "")));
    return join(parts, ", ");
}

std::string describeRoutes(const Plan& plan, const Run& run) {
    Tally decoders;
    Tally backends;
    for (const Item& item : plan.items) {
        if (item.status != Status::Done) continue;
        ++decoders[item.decoder];
        ++backends[item.backend == "cuda" ? std::string_view(run.device) : "CPU"];
    }
    return std::format("Decoded: {}. Filtered: {}.", describe(decoders, "by "), describe(backends, "on the "));
}

/// Waiting is left out: it is for memory or a codec that another file holds in one of the stages.
std::string describeBottleneck(const Plan& plan) {
    StageSeconds total{};
    for (const Item& item : plan.items) std::ranges::transform(total, item.seconds, total.begin(), std::plus());
    total[std::to_underlying(Stage::Wait)] = 0;
    const double all = std::ranges::fold_left(total, 0., std::plus());

    std::vector<std::string> shares;
    for (std::size_t stage = 0; stage < total.size(); ++stage)
        if (total[stage] > 0) shares.push_back(std::format("{} {:.0f}%", kStageNames[stage], 100 * total[stage] / all));
    return std::format("Bottleneck: {} ({}).", kStageNames[std::ranges::max_element(total) - total.begin()],
                       join(shares, ", "));
}

}  // namespace

std::string describeCounts(const Plan& plan) { return describeCounts(plan, {}, "to write"); }

std::vector<std::string> describeRun(const Plan& plan, const Run& run) {
    const std::size_t done = plan.count(Status::Done);
    if (done == 0) return {describeCounts(plan, {}, "left to do")};
    const std::string speed = std::format("{} done in {:.2f} s ({})", done, run.seconds,
                                          describeRate(static_cast<double>(done) / run.seconds));
    return {describeCounts(plan, {speed}, "left to do"), describeRoutes(plan, run), describeBottleneck(plan)};
}

std::vector<std::string> describeNotes(const Plan& plan) {
    Tally counts;
    std::vector<std::pair<std::string_view, std::string_view>> firsts;
    for (const Item& item : plan.items) {
        if (item.status != Status::Done) continue;
        for (const std::string& note : item.notes)
            if (++counts[note] == 1) firsts.emplace_back(item.input, note);
    }
    std::vector<std::string> lines;
    for (const auto& [input, note] : firsts) {
        const std::size_t others = counts[note] - 1;
        lines.push_back(std::format("{}{}: {}", input, others > 0 ? std::format(" and {} more", others) : "", note));
    }
    return lines;
}

std::string describePace(double filesPerSecond, std::size_t filesLeft) {
    if (filesPerSecond <= 0) return "starting";
    const long seconds = std::lround(std::ceil(static_cast<double>(filesLeft) / filesPerSecond));
    const std::string left = seconds < 3600
                                 ? std::format("{}:{:02}", seconds / 60, seconds % 60)
                                 : std::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    return std::format("{}, {} left", describeRate(filesPerSecond), left);
}

}  // namespace warplight::batch
