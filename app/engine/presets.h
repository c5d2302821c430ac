#pragma once

#include <span>
#include <string_view>

#include "app/engine/recipe.h"

namespace warplight {

/// A recipe that comes with the program, from resources/presets/ID.json.
struct Preset {
    std::string_view id;
    std::string_view title;
    std::string_view help;

    Recipe recipe() const;
};

std::span<const Preset> presets();

bool isPreset(std::string_view id);

/// Throws UsageError, which lists the presets.
const Preset& findPreset(std::string_view id);

}  // namespace warplight
