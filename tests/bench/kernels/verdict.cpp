#include "tests/bench/kernels/verdict.h"

#include <algorithm>
#include <cmath>
#include <format>

#include <opencv2/core/utility.hpp>

namespace warplight::bench {
namespace {

/// Work this close to the speed of a copy has met any target but that of keeping up with the peer.
constexpr double kNearACopy = 0.75;
/// Two timings closer than this are a tie.
constexpr double kNoise = 0.95;

double targetOf(const Row& row) {
    const bool peerIsSerial = row.peer->threads > 0 && row.peer->threads < 1.5;
    return std::max(*row.benchmark.leastSpeedUp, peerIsSerial ? cv::getNumThreads() / 4. : 0);
}

}  // namespace

void judge(Row& row, std::span<const Row> earlier) {
    const Case& benchmark = row.benchmark;
    if (row.peer && benchmark.leastSpeedUp) {
        const bool nearACopy = row.copy && row.copies() <= 1 / kNearACopy;
        if (row.speedUp() < kNoise) {
            row.slow.emplace_back("slower than the peer");
        } else if (const double target = targetOf(row); target > 1 && row.speedUp() < target && !nearACopy) {
            row.slow.push_back(std::format("short of {:g}x", target));
        }
    }
    if (benchmark.mostCopies && row.copies() > *benchmark.mostCopies)
        row.slow.push_back(std::format("over {:g} copies", *benchmark.mostCopies));
    if (const std::optional<Bound>& bound = benchmark.bound) {
        const auto other =
            std::ranges::find(earlier, bound->otherCase, [](const Row& one) { return one.benchmark.name; });
        if (other != earlier.end() && row.ours.median > bound->factor * other->ours.median)
            row.slow.push_back(std::format("{} ({:.1f}x)", bound->fault, row.ours.median / other->ours.median));
    }
}

double meanSpeedUp(std::span<const Row> rows) {
    double logarithms = 0;
    int count = 0;
    for (const Row& row : rows) {
        if (!row.peer || !row.benchmark.leastSpeedUp) continue;
        logarithms += std::log(row.speedUp());
        ++count;
    }
    return count == 0 ? 0 : std::exp(logarithms / count);
}

}  // namespace warplight::bench
