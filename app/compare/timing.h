#pragma once

#include <functional>
#include <vector>

namespace warplight {

/// In seconds.
struct Timing {
    double median = 0;
    double low = 0;  ///< The middle half of the runs lies between `low` and `high`.
    double high = 0;
    int runs = 0;
};

Timing summarize(std::vector<double> seconds);

/// One thing after the other.
Timing operator+(const Timing& first, const Timing& second);

/// How often to repeat something: `least` times, then until either limit is reached.
struct Effort {
    int least = 3;  ///< If this is 0, a warm-up that takes a second and `seconds` counts as the only run.
    int most = 21;
    double seconds = 0.5;
};

/// Warms up once, then repeats `run`, which returns the seconds that it took.
Timing repeat(const Effort& effort, const std::function<double()>& run);

/// By the wall clock.
double secondsOf(const std::function<void()>& work);

}  // namespace warplight
