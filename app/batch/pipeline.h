#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "app/batch/plan.h"

namespace warplight::batch {

/// What is true of a run as a whole. The rest is in the plan's items.
struct Run {
    double seconds = 0;
    std::string device;              ///< The GPU's name, if it filtered any file.
    std::vector<std::string> notes;  ///< Why the GPU or nvJPEG was not used.
    std::string fault;               ///< What ended the run early or spoiled its report, if anything did.
};

/// Told when an item starts and when it ends. Calls come from the working threads, one at a time.
using Observer = std::function<void(std::size_t index, const Item& item)>;

/// Works through the pending items, and then writes the report. Items stay pending if the run is stopped or loses its
/// device. Throws only before it has begun: if the journal or the report cannot be written, or CUDA is asked for and
/// is not there.
Run runPlan(Plan& plan, const std::stop_token& stop = {}, const Observer& observer = {});

}  // namespace warplight::batch
