#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "gpu/runtime/format.h"

namespace warplight {

enum class FileFormat : std::uint8_t { Jpeg, Png, Tiff, WebP, Bmp, Pnm, Gif, Avif, Heic, JpegXl, Fits };

struct FormatTraits {
    FileFormat format = FileFormat::Png;
    std::string_view name;                     ///< Such as "JPEG".
    std::vector<std::string_view> extensions;  ///< In lower case, with the dot. The first is the usual one.
    bool writable = false;
};

/// Every format that can be read.
std::span<const FormatTraits> fileFormats();
const FormatTraits& traitsOf(FileFormat format);

/// By the extension, in any letter case. Only for listing files and for writing: reading goes by content.
std::optional<FileFormat> formatOfName(const std::filesystem::path& path);

/// By the first bytes.
std::optional<FileFormat> formatOfContent(std::string_view bytes);

/// Throws UsageError, which lists the extensions that can be written.
FileFormat writableFormatOf(const std::filesystem::path& path);

/// The source's own format if that can be written; else PNG, or TIFF for float samples.
FileFormat defaultOutputFormat(FileFormat source, Sample result);

}  // namespace warplight
