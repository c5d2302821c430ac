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

/// Sees a file when it is complete and about to get its name, and may prevent that by throwing.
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
    /// For a library that seeks and writes by itself.
    int descriptor() const { return descriptor_; }

    /// Without `overwrite`, throws FileExists even if the other file appeared a moment ago.
    void commit(const BeforeNaming& beforeNaming = {});

    /// Throws the Error for the system call that has just failed.
    [[noreturn]] void fail() const;

private:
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
