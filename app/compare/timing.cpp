#include "app/compare/timing.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace warplight {
namespace {

using Clock = std::chrono::steady_clock;

double secondsSince(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

double quantile(const std::vector<double>& sorted, double share) {
    const double place = share * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

}  // namespace

Timing summarize(std::vector<double> seconds) {
    if (seconds.empty()) return {};
    std::ranges::sort(seconds);
    return {quantile(seconds, 0.5), quantile(seconds, 0.25), quantile(seconds, 0.75), static_cast<int>(seconds.size())};
}

Timing operator+(const Timing& first, const Timing& second) {
    const auto [fewer, more] = std::minmax(first.runs, second.runs);
    return {first.median + second.median, first.low + second.low, first.high + second.high, fewer > 0 ? fewer : more};
}

Timing repeat(const Effort& effort, const std::function<double()>& run) {
    const double warmUp = run();
    constexpr double kLongEnoughToBeWarm = 1;
    if (effort.least == 0 && warmUp >= std::max(effort.seconds, kLongEnoughToBeWarm)) return summarize({warmUp});

    const auto start = Clock::now();
    std::vector<double> seconds = {run()};
    while (std::ssize(seconds) < effort.least ||
           (std::ssize(seconds) < effort.most && secondsSince(start) < effort.seconds))
        seconds.push_back(run());
    return summarize(std::move(seconds));
}

double secondsOf(const std::function<void()>& work) {
    const auto start = Clock::now();
    work();
    return secondsSince(start);
}

}  // namespace warplight
