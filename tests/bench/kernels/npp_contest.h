#pragma once

#include "app/engine/recipe.h"
#include "tests/bench/kernels/device_clock.h"
#include "tests/bench/kernels/inputs.h"
#include "tests/bench/kernels/row.h"

namespace warplight::bench {

/// Tries each of NPP's routes on planes and on interleaved pixels, then times and checks the fastest. Leaves the row
/// as it is where NPP has no such operation.
void addNpp(Row& row, const Step& step, Inputs& inputs, DeviceClock& clock, const Effort& effort);

}  // namespace warplight::bench
