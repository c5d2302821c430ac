#include "app/files/png_chunks.h"

#include <QString>
#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include <isa-l/crc.h>

#include "app/files/bytes.h"
#include "app/files/deflate.h"
#include "app/files/orientation.h"
#include "app/files/tags/exif.h"
#include "app/files/tags/iptc.h"

namespace warplight {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kSignature = "\x89PNG\r\n\x1A\n";
constexpr std::string_view kXmpKeyword = "XML:com.adobe.xmp";
constexpr std::array kColourTypeOfChannels = {0, 4, 2, 6};
constexpr int kPaletteColourType = 3;

/// Removes a text and its closing zero from the start of `data`.
std::string_view takeText(std::string_view& data) {
    const std::string_view text = data.substr(0, data.find('\0'));
    data.remove_prefix(std::min(text.size() + 1, data.size()));
    return text;
}

/// In UTF-8. `data` follows the keyword.
QByteArray textOf(std::string_view type, std::string_view data) {
    if (type == "tEXt") return QString::fromLatin1(data).toUtf8();
    if (type == "zTXt") return QString::fromLatin1(inflated(slice(data, 1, data.size() - 1))).toUtf8();
    const bool compressed = slice(data, 0, 2)[0] != 0;
    data.remove_prefix(2);
    takeText(data);  // The language,
    takeText(data);  // and the keyword in it.
    return compressed ? inflated(data) : QByteArrayView(data).toByteArray();
}

/// ImageMagick and GIMP write metadata as a name, a length and hexadecimal digits, each after a line break.
void readRawProfile(std::string_view kind, const QByteArray& text, Metadata& metadata) {
    const QByteArray bytes = QByteArray::fromHex(text.mid(text.indexOf('\n', text.indexOf('\n', 1) + 1)));
    if (kind == "exif" || kind == "APP1") {
        metadata.exif = exifFromBlock(bytes);
    } else if (kind == "xmp") {
        metadata.xmp = bytes;
    } else if (bytes.startsWith("8BIM")) {
        readPhotoshopResources(bytes, metadata);
    } else if (kind == "iptc") {
        metadata.iptc = bytes;
    } else {
        metadata.leftOut.emplace_back("a PNG's raw profile");
    }
}

void readText(std::string_view type, std::string_view whole, std::string_view data, Metadata& metadata) {
    constexpr std::string_view kRawProfile = "Raw profile type ";
    const std::string_view keyword = takeText(data);
    if (keyword == kXmpKeyword) {
        metadata.xmp = textOf(type, data);
    } else if (keyword.starts_with(kRawProfile)) {
        readRawProfile(keyword.substr(kRawProfile.size()), textOf(type, data), metadata);
    } else if (keyword == "Comment" && metadata.description.isEmpty()) {
        metadata.description = textOf(type, data);
    } else if (!keyword.starts_with("exif:")) {  // ImageMagick's copies would contradict the updated EXIF.
        metadata.pngTexts.append(whole);
    }
}

Format formatOfHeader(std::string_view data) {
    const auto side = [&](int offset) { return static_cast<int>(bigEndianAt<std::uint32_t>(data, offset) & INT_MAX); };
    const int colourType = bigEndianAt<std::uint8_t>(data, 9);
    const auto* known = std::ranges::find(kColourTypeOfChannels, colourType == kPaletteColourType ? 2 : colourType);
    if (known == kColourTypeOfChannels.end()) throw Error("the file is damaged: its colour type is unknown");
    return {side(0), side(4), static_cast<int>(known - kColourTypeOfChannels.begin()) + 1,
            data[8] == 16 ? Sample::U16 : Sample::U8};
}

void readMetadata(std::string_view type, std::string_view whole, std::string_view data, Metadata& metadata) {
    if (type == "iCCP") {
        takeText(data);
        metadata.icc = inflated(slice(data, 1, data.size() - 1));
    } else if (type == "eXIf") {
        metadata.exif = exifFromBlock(data);
    } else if (type == "pHYs") {
        const double x = bigEndianAt<std::uint32_t>(data, 0);
        const double y = bigEndianAt<std::uint32_t>(data, 4);
        if (bigEndianAt<std::uint8_t>(data, 8) == 1) {
            metadata.resolution = resolutionPerMetre(x, y);
        } else if (x != y && x * y != 0) {
            metadata.resolution = {x, y, Resolution::Unit::None};
        }
    } else if (type == "tEXt" || type == "zTXt" || type == "iTXt") {
        readText(type, whole, data, metadata);
    } else if (type == "sRGB" || type == "gAMA" || type == "cHRM" || type == "cICP") {
        metadata.pngColour.append(whole);
    }
}

void readChunk(std::string_view type, std::string_view whole, std::string_view data, PngHeader& header) {
    if (type == "IHDR") {
        header.stored = formatOfHeader(data);
        header.plain =
            (data[8] == 8 || data[8] == 16) && data[9] != kPaletteColourType && slice(data, 10, 3) == "\0\0\0"sv;
    } else if (type == "tRNS") {
        header.stored.channels = header.stored.colourChannels() + 1;
        header.plain = false;
    } else if (type == "acTL" && bigEndianAt<std::uint32_t>(data, 0) > 1) {
        throw Error("it is an animated PNG, which cannot be read; convert it to WebP or GIF");
    } else {
        try {
            readMetadata(type, whole, data, header.metadata);
        } catch (const Error&) {
            header.metadata.leftOut.push_back(std::format("the PNG's damaged {} chunk", type));
        }
    }
}

std::string textChunk(std::string_view keyword, std::string_view text) {
    return pngChunk("iTXt", std::format("{}{}{}", keyword, "\0\0\0\0\0"sv, text));
}

/// Calls `visit(type, whole, data)` for each chunk before the last.
template <class Visit>
void forEachChunk(std::string_view png, const Visit& visit) {
    constexpr std::size_t kFrameSize = 12;  // The length and type before a chunk's data, and the checksum after it.
    for (std::size_t at = kSignature.size(); slice(png, at + 4, 4) != "IEND";) {
        const std::string_view whole = slice(png, at, kFrameSize + bigEndianAt<std::uint32_t>(png, at));
        visit(whole.substr(4, 4), whole, whole.substr(8, whole.size() - kFrameSize));
        at += whole.size();
    }
}

std::string checksumOf(std::string_view typeAndData) {
    return bigEndianBytes<std::uint32_t>(
        crc32_gzip_refl(0, reinterpret_cast<const unsigned char*>(typeAndData.data()), typeAndData.size()));
}

}  // namespace

std::vector<std::string_view> pngPixelChunks(std::string_view png) {
    std::vector<std::string_view> pieces;
    forEachChunk(png, [&](std::string_view type, std::string_view whole, std::string_view data) {
        if (type != "IDAT" && type != "IHDR") return;
        if (!whole.ends_with(checksumOf(whole.substr(4, 4 + data.size())))) throwDamaged("a checksum is wrong");
        if (type == "IDAT") pieces.push_back(data);
    });
    return pieces;
}

PngHeader readPngHeader(std::string_view png) {
    if (!png.starts_with(kSignature) || slice(png, 12, 4) != "IHDR")
        throw Error("the file is damaged: its PNG signature is wrong");
    PngHeader header;
    forEachChunk(png, [&](auto... chunk) { readChunk(chunk..., header); });
    Metadata& metadata = header.metadata;
    const tiff::Fields exif = exifDirectory(metadata.exif).main;
    header.orientation = orientationIn(exif);
    metadata.resolution =
        uprightResolution(metadata.resolution ? metadata.resolution : resolutionIn(exif), header.orientation);
    return header;
}

std::string pngHead(const PageHeader& page) {
    const auto& [format, metadata] = page;
    const auto word = bigEndianBytes<std::uint32_t>;
    std::string head(kSignature);
    head +=
        pngChunk("IHDR", word(format.width) + word(format.height) + static_cast<char>(8 * bytesOf(format.sample)) +
                             static_cast<char>(kColourTypeOfChannels.at(format.channels - 1)) + std::string(3, '\0'));
    head += std::string_view(metadata.pngColour);
    if (!metadata.icc.isEmpty())
        head += pngChunk("iCCP", std::format("ICC profile{}{}", "\0\0"sv, std::string_view(deflated(metadata.icc))));
    if (const std::optional<Resolution>& resolution = metadata.resolution) {
        const auto [x, y] = perMetre(*resolution);
        head += pngChunk("pHYs", word(x) + word(y) + static_cast<char>(resolution->unit != Resolution::Unit::None));
    }
    if (!metadata.exif.isEmpty()) head += pngChunk("eXIf", metadata.exif);
    if (!metadata.xmp.isEmpty()) head += textChunk(kXmpKeyword, metadata.xmp);
    if (!metadata.description.isEmpty()) head += textChunk("Comment", metadata.description);
    head += std::string_view(metadata.pngTexts);
    return head;
}

std::string pngChunk(std::string_view type, std::string_view data) {
    std::string chunk = bigEndianBytes<std::uint32_t>(data.size());
    chunk.reserve(data.size() + 12);
    chunk.append(type).append(data);
    chunk += checksumOf(std::string_view(chunk).substr(4));
    return chunk;
}

}  // namespace warplight
