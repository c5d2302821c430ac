#pragma once

// What the figures mean, in the words that the panel and the command share.

#include <string>

#include "app/compare/sweep.h"
#include "app/compare/whole_job.h"

namespace warplight {

/// What to call the two sides.
struct Sides {
    Sides(bool hasGpu, int threads);
    explicit Sides(const Sweep& sweep);

    std::string baseline;    ///< "CPU, 16 threads"
    std::string challenger;  ///< "GPU with transfers"
};

/// "identical", or such as "up to 1 in 0.2% of pixels, PSNR 75 dB".
std::string summaryOf(const Difference& difference);

/// Who wins, and by how much.
std::string speedOf(const Comparison& comparison);
/// Whether the results agree, or else which steps are beyond their tolerance.
std::string agreementOf(const Comparison& comparison);

// The first sentence is the conclusion.
std::vector<std::string> findingsOf(const Comparison& comparison);
std::vector<std::string> findingsOf(const Sweep& sweep);
std::vector<std::string> findingsOf(const WholeJob& job);

}  // namespace warplight
