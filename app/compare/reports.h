#pragma once

#include "app/compare/report.h"
#include "app/compare/sweep.h"
#include "app/compare/whole_job.h"

namespace warplight {

// Without a GPU, these hold no GPU figure at all.
Report reportOf(const Task& task, const Comparison& comparison);
Report reportOf(const Task& task, const Sweep& sweep);
Report reportOf(const Task& task, const WholeJob& job);

/// For a report that is about something else: whether the results agree, and their end-to-end difference.
void addAgreement(Report& report, const Comparison& comparison);

}  // namespace warplight
