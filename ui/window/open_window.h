#pragma once

#include <filesystem>

namespace warplight {

/// What a process with a window sets before it makes its QApplication.
void prepareForWindow();

/// Runs the window on a file, a folder or, if `path` is empty, the built-in sample. Returns the exit code.
int openWindow(char* programName, const std::filesystem::path& path);

}  // namespace warplight
