#include "app/engine/presets.h"

#include <algorithm>
#include <array>
#include <format>
#include <ranges>

#include "app/engine/recipe_file.h"
#include "app/error.h"
#include "app/text.h"

namespace warplight {
namespace {

constexpr auto kPresets = std::to_array<Preset>({
    {"scan", "Clean a scanned page", "Evens out shadows and tinted paper, and leaves dark, smooth text on white."},
    {"micrograph", "Enhance a micrograph", "Removes hot pixels, uses the whole range, and brings out faint structure."},
    {"x-ray", "Enhance an X-ray", "Shows detail in dense and thin parts at once, and sharpens edges."},
    {"web", "Sharpen for the web", "Fits a photograph to a screen, and restores the crispness that shrinking takes."},
    {"denoise", "Denoise", "Smooths grain and colour speckle, and keeps edges."},
    {"edges", "Find edges", "Draws outlines in white on black, without the noise."},
});

}  // namespace

Recipe Preset::recipe() const { return readRecipe(std::format(":/presets/{}.json", id)); }

std::span<const Preset> presets() { return kPresets; }

bool isPreset(std::string_view id) { return std::ranges::contains(kPresets, id, &Preset::id); }

const Preset& findPreset(std::string_view id) {
    for (const Preset& preset : kPresets)
        if (preset.id == lowerCase(trim(id))) return preset;
    throw UsageError(std::format("unknown preset '{}'; the presets are {}", id,
                                 join(kPresets | std::views::transform(&Preset::id), ", ")));
}

}  // namespace warplight
