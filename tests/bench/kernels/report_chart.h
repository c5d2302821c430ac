#pragma once

#include <filesystem>

namespace warplight::bench {

/// Draws the times in a JSON report as bars, into an SVG or PNG file.
void drawReport(const std::filesystem::path& report, const std::filesystem::path& chartFile);

}  // namespace warplight::bench
