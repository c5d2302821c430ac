#pragma once

#include <span>

#include "tests/bench/kernels/row.h"

namespace warplight::bench {

/// Notes each target that the row misses. `earlier` holds the rows that its bound may name.
void judge(Row& row, std::span<const Row> earlier);

/// Over the rows that have both a peer and a target against it; 0 if there are none.
double meanSpeedUp(std::span<const Row> rows);

}  // namespace warplight::bench
