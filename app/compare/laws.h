#pragma once

// The arithmetic that turns times into conclusions.

#include <optional>
#include <span>

namespace warplight {

/// The seconds that two sides take at one value of x.
struct Heat {
    double x = 0;
    double baseline = 0;
    double challenger = 0;
};

/// Who is ahead at the largest x, and since where.
struct Lead {
    bool challenger = false;
    std::optional<double> since;  ///< Where the lead last changed. None if it never did.
    int changes = 0;
    bool tie = false;  ///< In every heat.
};

/// Whether two times are too close to name a winner.
bool isTie(double speedUp);

/// `heats` is sorted by x, and not empty. Between two heats, times follow a straight line on logarithmic axes.
Lead findLead(std::span<const Heat> heats);

/// In seconds.
struct JobParts {
    double untouched = 0;  ///< What takes as long either way.
    double before = 0;     ///< The part that is sped up, before and after.
    double after = 0;
    double added = 0;  ///< What speeding it up costs, such as transfers.
};

struct Amdahl {
    double share = 0;        ///< Of the job, that is sped up.
    double partSpeedUp = 0;  ///< Of that share, with what it adds.
    double predicted = 0;    ///< For the whole job.
    double ceiling = 0;      ///< The same, if `after` took no time.
};

Amdahl applyAmdahl(const JobParts& parts);

struct ThreadTime {
    int threads = 1;
    double seconds = 0;
};

/// The least-squares fit of f in T(n) = T(1) (f + (1 - f) / n), from 0 to 1. The first entry is for one thread; if
/// there is no other, there is no fit.
std::optional<double> fitSerialFraction(std::span<const ThreadTime> times);

double speedUpOn(double threads, double serialFraction);

}  // namespace warplight
