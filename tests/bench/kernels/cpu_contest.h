#pragma once

#include <optional>

#include "tests/bench/kernels/inputs.h"
#include "tests/bench/kernels/row.h"

namespace warplight::bench {

/// Times our CPU back end and the plain OpenCV call. Each allocates its result, as a caller of either would.
Row runCpuContest(const Case& benchmark, Inputs& inputs);

}  // namespace warplight::bench
