#pragma once

#include <filesystem>

namespace warplight {

/// Runs the window on a file, a folder or, if `path` is empty, the built-in sample. Returns the exit code.
int openWindow(char* programName, const std::filesystem::path& path);

}  // namespace warplight
