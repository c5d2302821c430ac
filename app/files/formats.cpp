#include "app/files/formats.h"

#include <algorithm>
#include <format>

#include "app/error.h"
#include "app/files/bytes.h"
#include "app/files/tags/directory.h"
#include "app/text.h"

namespace warplight {
namespace {

using namespace std::string_view_literals;

std::optional<FileFormat> formatOfBrands(std::string_view bytes) {
    const std::string_view brands = bytes.substr(0, std::min(bigEndianAt<std::uint32_t>(bytes, 0), 256U));
    const auto has = [&](std::string_view brand) { return brands.contains(brand); };
    if (has("avif") || has("avis")) return FileFormat::Avif;
    if (has("heic") || has("heix") || has("mif1") || has("msf1")) return FileFormat::Heic;
    return {};
}

bool startsLikeBmp(std::string_view bytes) {
    constexpr std::size_t kHeaderSizeOffset = 14;
    return bytes.starts_with("BM") && hasAt(bytes, kHeaderSizeOffset + 1, "\0\0\0"sv);
}

bool startsLikePnm(std::string_view bytes) {
    const auto among = [&](std::size_t index, std::string_view set) {
        return bytes.find_first_of(set, index) == index;
    };
    return bytes.starts_with('P') && among(1, "123456Ff") && among(2, " \t\r\n#");
}

}  // namespace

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
        if (std::ranges::contains(traits.extensions, extension)) return traits.format;
    return {};
}

std::optional<FileFormat> formatOfContent(std::string_view bytes) {
    bytes = bytes.substr(0, 256);
    if (bytes.starts_with("\xFF\xD8")) return FileFormat::Jpeg;
    if (bytes.starts_with("\x89PNG")) return FileFormat::Png;
    if (tiff::startsLikeTiff(bytes)) return FileFormat::Tiff;
    if (bytes.starts_with("RIFF") && hasAt(bytes, 8, "WEBP")) return FileFormat::WebP;
    if (startsLikeBmp(bytes)) return FileFormat::Bmp;
    if (startsLikePnm(bytes)) return FileFormat::Pnm;
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return FileFormat::Gif;
    if (bytes.starts_with("\xFF\x0A") || hasAt(bytes, 4, "JXL \r\n")) return FileFormat::JpegXl;
    if (bytes.starts_with("SIMPLE  =")) return FileFormat::Fits;
    return hasAt(bytes, 4, "ftyp") ? formatOfBrands(bytes) : std::nullopt;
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
