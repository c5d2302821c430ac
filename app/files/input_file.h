#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

namespace warplight {

/// A file's bytes. A large one is mapped, so that only the parts that are looked at are read; a small one is copied,
/// since unmapping interrupts every other thread. Errors name the cause alone.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path, std::size_t most = std::numeric_limits<std::size_t>::max());
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    std::string_view bytes() const { return bytes_; }
    /// For a library that insists on a name, and would read brackets in the real one as options.
    std::filesystem::path plainName() const;

private:
    int descriptor_;
    void* mapping_ = nullptr;
    std::string copy_;
    std::string_view bytes_;
};

}  // namespace warplight
