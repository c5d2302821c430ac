#include "app/files/formats.h"

#include <algorithm>
#include <format>

#include "app/error.h"
#include "app/text.h"

namespace warplight {

std::span<const FormatTraits> fileFormats() {
    static const std::vector<FormatTraits> all = {
        {FileFormat::Jpeg, "JPEG", {".jpg", ".jpeg", ".jpe", ".jfif"}, true},
        {FileFormat::Png, "PNG", {".png"}, true},
        {FileFormat::Tiff, "TIFF", {".tif", ".tiff"}, true},
        {FileFormat::WebP, "WebP", {".webp"}, true},
        {FileFormat::Bmp, "BMP", {".bmp"}, true},
        {FileFormat::Pnm, "PNM", {".pnm", ".ppm", ".pgm", ".pbm", ".pfm"}, true},
        {FileFormat::Gif, "GIF", {".gif"}},
        {FileFormat::Avif, "AVIF", {".avif"}},
        {FileFormat::Heic, "HEIC", {".heic", ".heif"}},
        {FileFormat::JpegXl, "JPEG XL", {".jxl"}},
        {FileFormat::Fits, "FITS", {".fits", ".fit", ".fts"}},
    };
    return all;
}

const FormatTraits& traitsOf(FileFormat format) {
    return *std::ranges::find(fileFormats(), format, &FormatTraits::format);
}

std::optional<FileFormat> formatOfName(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    for (const FormatTraits& traits : fileFormats())
        if (std::ranges::count(traits.extensions, extension) != 0) return traits.format;
    return {};
}

FileFormat writableFormatOf(const std::filesystem::path& path) {
    if (const auto format = formatOfName(path); format && traitsOf(*format).writable) return *format;
    std::vector<std::string_view> extensions;
    for (const FormatTraits& traits : fileFormats())
        if (traits.writable) extensions.push_back(traits.extensions.front());
    throw UsageError(
        std::format("cannot write {}: the name must end in one of {}", path.string(), join(extensions, ", ")));
}

FileFormat defaultOutputFormat(FileFormat source, Sample result) {
    if (traitsOf(source).writable) return source;
    return result == Sample::F32 ? FileFormat::Tiff : FileFormat::Png;
}

}  // namespace warplight
