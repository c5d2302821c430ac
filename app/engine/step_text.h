#pragma once

#include <string>
#include <string_view>

#include "app/engine/recipe.h"

namespace warplight {

/// Reads a step such as "clahe:clip=2,tiles=8". Throws UsageError.
Step parseStep(std::string_view text);

/// Sets one parameter from its text. Throws UsageError, naming the filter.
void setParameter(Step& step, std::string_view key, std::string_view text);

/// Text for parseStep, without the values that are at their default.
std::string formatStep(const Step& step);

}  // namespace warplight
