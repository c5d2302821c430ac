#pragma once

#include <iosfwd>
#include <optional>
#include <string>

#include "app/engine/backend.h"
#include "app/files/read.h"

namespace warplight::cli {

struct CompareRequest {
    std::string input;
    Recipe recipe;
    BackendOptions backend;
    ReadOptions reading;
    std::optional<int> page;  ///< From 1.
    std::optional<std::string> sweep;
    bool amdahl = false;
    bool json = false;
    bool csv = false;
    std::optional<std::string> chart;
    bool overwrite = false;
};

/// Prints the report, and returns the exit code: 1 if a step's results differ beyond its tolerance.
int runCompare(const CompareRequest& request, std::ostream& out);

}  // namespace warplight::cli
