#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "app/engine/recipe.h"

// {"version": 1, "steps": [{"filter": "gaussian", "sigma": 3}, {"filter": "invert", "bypassed": true}]}

namespace warplight {

/// Throws UsageError, which names the step and any unknown filter, key or version.
Recipe parseRecipe(std::string_view json);
/// With every parameter, so that a stored recipe does not depend on the defaults.
std::string formatRecipe(const Recipe& recipe);

/// Errors name the file. Reads Qt resources too.
Recipe readRecipe(const std::filesystem::path& path);
void writeRecipe(const Recipe& recipe, const std::filesystem::path& path, bool overwrite);

}  // namespace warplight
