#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/files/atomic_file.h"
#include "app/files/document.h"

namespace warplight {

constexpr int kDefaultQuality = 92;

struct WriteOptions {
    std::optional<int> quality;  ///< 1 to 100, for JPEG and WebP. Without it, a lossless source makes a lossless WebP.
    Strip strip = Strip::None;
    bool overwrite = false;
    BeforeNaming beforeNaming;
};

struct WritePlan {
    std::vector<std::filesystem::path> paths;  ///< The target, or numbered names for a stack that it cannot hold.
    std::vector<std::string> notes;            ///< One line for each thing that the format cannot hold.
};

/// What writeDocument would do, without touching the disk. The extension picks the format.
WritePlan planWrite(const Header& header, const std::filesystem::path& path, const WriteOptions& options = {});

/// Writes each file atomically, and returns what it did. Any number of threads may write at once. Throws FileExists,
/// an Error that names the file and the cause, or Cancelled.
WritePlan writeDocument(const Document& document, const std::filesystem::path& path, const WriteOptions& options = {},
                        const Job& job = {});

}  // namespace warplight
