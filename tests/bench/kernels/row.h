#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/compare/timing.h"
#include "tests/bench/kernels/cases.h"

namespace warplight::bench {

struct PeerTiming {
    Timing timing;
    std::string route;
    double threads = 0;  ///< How many cores it kept busy, on the CPU.
};

/// What was measured for one case.
struct Row {
    Case benchmark;
    Timing ours;
    std::optional<PeerTiming> peer;
    std::optional<Timing> copy;
    std::vector<std::string> wrong;  ///< Outputs that failed their check.
    std::vector<std::string> slow;   ///< Targets that were missed.

    double speedUp() const { return peer->timing.median / ours.median; }
    double copies() const { return ours.median / copy->median; }
};

}  // namespace warplight::bench
