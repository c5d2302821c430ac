#pragma once

#include <span>
#include <string>
#include <string_view>

namespace warplight {

/// A field that a spreadsheet takes as text, even if it starts like a formula. Numbers need none of this.
std::string csvText(std::string_view text);

/// Joins finished fields, and ends the line.
std::string csvRow(std::span<const std::string> fields);

}  // namespace warplight
