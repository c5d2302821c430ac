#pragma once

// The catalog and the presets, described for the terminal, for scripts and for the manual.

#include <filesystem>
#include <string>
#include <string_view>

namespace warplight {

/// Each filter with its defaults, and each preset.
std::string catalogAsText();
/// One filter with all that its parameters allow, or one preset with its steps. Throws UsageError.
std::string entryAsText(std::string_view id);

std::string catalogAsJson();
/// Throws UsageError.
std::string entryAsJson(std::string_view id);

/// The manual's page, which shows the pictures of examples.h.
std::string catalogAsMarkdown();
/// Writes that page as filters.md, with its pictures in the folder filters beside it.
void writeManualPage(const std::filesystem::path& folder, bool overwrite);

}  // namespace warplight
