#pragma once

#include <filesystem>
#include <string_view>

namespace warplight {

/// A file mapped into memory, so that only the parts that are looked at are read. Errors name the cause alone.
class InputFile {
public:
    explicit InputFile(const std::filesystem::path& path);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    std::string_view bytes() const { return {static_cast<const char*>(mapping_), size_}; }
    /// For a library that insists on a name, and would read brackets in the real one as options.
    std::filesystem::path plainName() const;

private:
    int descriptor_;
    void* mapping_ = nullptr;
    std::size_t size_ = 0;
};

}  // namespace warplight
