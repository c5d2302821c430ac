#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "app/batch/pipeline.h"

// A batch in words, for both faces. Each string is one line.

namespace warplight::batch {

/// Such as "118 to write, 2 done earlier, 3 skipped (2 not included, 1 hidden folder)".
std::string describeCounts(const Plan& plan);

/// The counts and the speed; then where the files ran and which stage was the bottleneck, if any file ran.
std::vector<std::string> describeRun(const Plan& plan, const Run& run);

/// Each note once, with a file that has it and the number of others.
std::vector<std::string> describeNotes(const Plan& plan);

/// Such as "640 files/s, 0:02 left".
std::string describePace(double filesPerSecond, std::size_t filesLeft);

}  // namespace warplight::batch
