#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "app/error.h"

namespace warplight {

class FileExists : public Error {
public:
    explicit FileExists(const std::filesystem::path& path);
};

/// Sees a complete file just before it gets its name. May throw.
using BeforeNaming = std::function<void(const std::filesystem::path& target, int descriptor)>;

/// A file that gets its name only once it is complete. Until then, whatever happens, an earlier file stays as it was.
/// A failure is an Error that names the file and the cause.
class AtomicFile {
public:
    AtomicFile(std::filesystem::path target, bool overwrite);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);
    /// Makes the next write start at `offset`.
    void seek(std::size_t offset);

    /// Without `overwrite`, throws FileExists even if the other file appeared a moment ago.
    void commit(const BeforeNaming& beforeNaming = {});

    /// Throws the Error that names this file and `cause`.
    [[noreturn]] void fail(std::string_view cause) const;

private:
    /// Throws the Error for the system call that has just failed.
    [[noreturn]] void fail() const;
    bool linkAs(const std::filesystem::path& name) const;

    std::filesystem::path target_;
    std::filesystem::path temporary_;  ///< Empty while the file has no name at all.
    bool overwrite_;
    bool replaces_ = false;
    int descriptor_ = -1;
};

/// Throws what AtomicFile would, so that long work need not be done first.
void checkWritable(const std::filesystem::path& target, bool overwrite);

void writeFile(const std::filesystem::path& target, std::string_view bytes, bool overwrite);

}  // namespace warplight
