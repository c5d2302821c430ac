#pragma once

#include <string>
#include <string_view>

#include "app/filters/parameter.h"

namespace warplight {

/// Reads a matrix as it is typed, or pasted from a spreadsheet, NumPy or MATLAB. Throws UsageError, naming the row.
Matrix parseMatrix(std::string_view text);

/// Such as "0 -1 0; -1 5 -1; 0 -1 0".
std::string formatMatrix(const Matrix& matrix);

}  // namespace warplight
