#pragma once

// The manual's before-and-after pictures, which are made from the built-in sample.

#include <filesystem>
#include <string>
#include <string_view>

#include "app/engine/recipe.h"

namespace warplight {

struct Example {
    Recipe recipe;
    std::string before;  ///< A file name.
    std::string after;
};

/// Of any filter or preset.
Example exampleOf(std::string_view id);

/// Those of all filters and presets.
void writeExamples(const std::filesystem::path& folder, bool overwrite);

}  // namespace warplight
