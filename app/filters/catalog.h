#pragma once

#include <span>
#include <string_view>

#include "app/filters/filter.h"

namespace warplight {

/// Every filter, family by family.
std::span<const Filter> catalog();

/// Throws UsageError, which lists the filters.
const Filter& findFilter(std::string_view id);

std::string_view titleOf(Family family);

}  // namespace warplight
