#pragma once

#include <filesystem>
#include <optional>

#include "app/files/document.h"

// Files are read by their content, whatever their names. Any number of threads may read at once, and each decodes on
// its own. A failure is an Error that names the file and the cause.

namespace warplight {

struct ReadOptions {
    std::optional<Levels> range;  ///< In place of the levels that the file declares or its samples suggest.
};

/// From the first bytes. Nothing for a file that is in none of our formats, or cannot be opened.
std::optional<FileFormat> detectFormat(const std::filesystem::path& path);

/// Decodes no pixels.
Header readHeader(const std::filesystem::path& path);

/// Throws Cancelled soon after the job is stopped.
Document readDocument(const std::filesystem::path& path, const ReadOptions& options = {}, const Job& job = {});

/// The first page in 8 bits, no larger than `side` either way.
Image readThumbnail(const std::filesystem::path& path, int side);

}  // namespace warplight
