#pragma once

#include <cstddef>
#include <map>

#include "tests/bench/kernels/device_clock.h"
#include "tests/bench/kernels/inputs.h"
#include "tests/bench/kernels/row.h"

namespace warplight::bench {

/// Times our kernels, NPP and a copy of the same bytes, and checks what each of them wrote.
class GpuContest {
public:
    /// Unless `thorough`, it takes fewer runs, and checks only the first and last rows of a window filter.
    explicit GpuContest(bool thorough);

    Row run(const Case& benchmark);
    const gpu::Device& device() const { return clock_.stream().device(); }

private:
    // Each returns how many bytes the work wrote.
    std::size_t addStep(Row& row);
    std::size_t addIntegralTable(Row& row);
    std::size_t addToPlanes(Row& row);

    void addCopy(Row& row, std::size_t bytes);

    bool thorough_;
    Effort effort_;
    DeviceClock clock_;
    Inputs inputs_;
    std::map<std::size_t, Timing> copies_;
};

}  // namespace warplight::bench
