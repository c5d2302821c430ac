#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace warplight {

/// What comes before the entries, last axis fastest, in a NumPy file. `type` is NumPy's name, such as "<u8".
std::string numpyHeader(std::string_view type, std::span<const std::size_t> shape);

}  // namespace warplight
