#include "app/compare/laws.h"

#include <algorithm>
#include <cmath>

namespace warplight {
namespace {

bool challengerWins(const Heat& heat) { return heat.challenger < heat.baseline; }

double crossing(const Heat& left, const Heat& right) {
    const double leftMargin = std::log(left.baseline / left.challenger);
    const double rightMargin = std::log(right.baseline / right.challenger);
    const double share = leftMargin / (leftMargin - rightMargin);
    return left.x > 0 ? left.x * std::pow(right.x / left.x, share) : std::lerp(left.x, right.x, share);
}

}  // namespace

bool isTie(double speedUp) { return std::max(speedUp, 1 / speedUp) < 1.05; }

Lead findLead(std::span<const Heat> heats) {
    Lead lead{.tie = true};
    const Heat* previous = nullptr;
    for (const Heat& heat : heats) {
        if (isTie(heat.baseline / heat.challenger)) continue;
        if (previous == nullptr) {
            lead = {challengerWins(heat)};
        } else if (challengerWins(heat) != lead.challenger) {
            lead = {!lead.challenger, crossing(*previous, heat), lead.changes + 1};
        }
        previous = &heat;
    }
    return lead;
}

Amdahl applyAmdahl(const JobParts& parts) {
    const double whole = parts.untouched + parts.before;
    return {.share = parts.before / whole,
            .partSpeedUp = parts.before / (parts.after + parts.added),
            .predicted = whole / (parts.untouched + parts.added + parts.after),
            .ceiling = whole / (parts.untouched + parts.added)};
}

std::optional<double> fitSerialFraction(std::span<const ThreadTime> times) {
    // T(n) / T(1) - 1 / n = f (1 - 1 / n) is a line through the origin.
    double products = 0;
    double squares = 0;
    for (const auto& [threads, seconds] : times) {
        const double ideal = 1. / threads;
        products += (1 - ideal) * (seconds / times.front().seconds - ideal);
        squares += (1 - ideal) * (1 - ideal);
    }
    if (squares == 0) return {};
    return std::clamp(products / squares, 0., 1.);
}

double speedUpOn(double threads, double serialFraction) {
    return 1 / (serialFraction + (1 - serialFraction) / threads);
}

}  // namespace warplight
