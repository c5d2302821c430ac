#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace warplight::batch {

/// Tells one version of a file from another, without reading it. Times are in nanoseconds.
struct Stamp {
    std::int64_t bytes = 0;
    std::int64_t modified = 0;
    std::int64_t changed = 0;  ///< Also moves when the file is renamed, or edited by a tool that restores `modified`.

    /// True of a file that has only been named, moved or copied with its times since.
    bool resembles(const Stamp& other) const { return bytes == other.bytes && modified == other.modified; }

    bool operator==(const Stamp&) const = default;
};

/// Follows links. Nothing, with `errno` set, if there is no such file.
std::optional<Stamp> stampOf(const std::filesystem::path& path);
Stamp stampOfOpenFile(int descriptor);

}  // namespace warplight::batch
