#pragma once

#include "app/batch/journal.h"
#include "app/batch/plan.h"

// The file that `Request::report` names: a row for each item, as CSV or JSON.

namespace warplight::batch {

/// Throws unless the name suits and is free. This shard's own report of an earlier run may be replaced.
void checkReport(const Plan& plan);

void writeReport(const Plan& plan, Journal& journal);

}  // namespace warplight::batch
