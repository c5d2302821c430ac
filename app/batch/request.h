#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/engine/backend.h"
#include "app/files/read.h"
#include "app/files/write.h"

namespace warplight::batch {

/// One of `count` parts of a folder. A file's part follows from its path within the folder and from nothing else, so
/// it is the same on every machine, and stays so when other files come and go.
struct Shard {
    int index = 1;  ///< From 1.
    int count = 1;

    /// Reads "I/N". Throws UsageError.
    static Shard parse(std::string_view text);

    bool holds(std::string_view relativePath) const;
    /// Such as "2-of-8".
    std::string label() const;
};

struct Request {
    std::filesystem::path input;
    std::filesystem::path output;
    Recipe recipe;

    bool recursive = false;
    std::vector<std::string> include;  ///< Globs, of which a file must match one. None means every file.
    Shard shard;

    std::string format;  ///< An extension. Without one, each file keeps its format.
    std::string name = "{stem}";
    std::filesystem::path report;  ///< None if empty.

    std::optional<int> jobs;            ///< Files in flight.
    std::optional<std::size_t> memory;  ///< Bytes of host memory for them.
    BackendOptions backend;
    ReadOptions reading;
    WriteOptions writing;
};

/// Differs between requests that would make different files of the same input.
std::string fingerprint(const Request& request);

}  // namespace warplight::batch
