#include "app/files/jpeg.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "app/files/bytes.h"
#include "app/files/fit.h"
#include "app/files/jpeg_segments.h"
#include "app/files/orientation.h"
#include "app/files/tags/exif.h"
#include "app/files/tags/iptc.h"

namespace warplight {
namespace {

using namespace std::string_view_literals;

struct Kind {
    std::uint8_t marker;
    std::string_view signature;

    std::optional<std::string_view> contentOf(const JpegSegment& segment) const {
        if (segment.marker != marker || !segment.payload.starts_with(signature)) return {};
        return segment.payload.substr(signature.size());
    }

    std::string segmentOf(std::string_view content) const {
        const std::string start = bigEndianBytes<std::uint16_t>(0xFF00U | marker) +
                                  bigEndianBytes<std::uint16_t>(2 + signature.size() + content.size());
        return std::format("{}{}{}", start, signature, content);
    }
};

constexpr Kind kJfif{0xE0, "JFIF\0"sv};
constexpr Kind kExif{0xE1, "Exif\0\0"sv};
constexpr Kind kXmp{0xE1, "http://ns.adobe.com/xap/1.0/\0"sv};
constexpr Kind kExtendedXmp{0xE1, "http://ns.adobe.com/xmp/extension/\0"sv};
constexpr Kind kIcc{0xE2, "ICC_PROFILE\0"sv};
constexpr Kind kMorePictures{0xE2, "MPF\0"sv};
constexpr Kind kPhotoshop{0xED, "Photoshop 3.0\0"sv};
constexpr Kind kAdobe{0xEE, "Adobe"};
constexpr Kind kComment{0xFE, ""};

/// Such as a thermal camera's measurements, or content credentials.
bool isForeign(const JpegSegment& segment) {
    return segment.isMetadata() && segment.marker != kJfif.marker &&
           std::ranges::none_of(
               std::array{kExif, kXmp, kExtendedXmp, kIcc, kMorePictures, kPhotoshop, kAdobe, kComment},
               [&](const Kind& kind) { return kind.contentOf(segment).has_value(); });
}

Format formatOfFrame(const JpegSegment& frame) {
    const int bits = bigEndianAt<std::uint8_t>(frame.payload, 0);
    const Format format{.width = bigEndianAt<std::uint16_t>(frame.payload, 3),
                        .height = bigEndianAt<std::uint16_t>(frame.payload, 1),
                        .channels = bigEndianAt<std::uint8_t>(frame.payload, 5)};
    if (bits != 8) throw Error(std::format("it is a {}-bit JPEG, and only 8-bit ones can be read", bits));
    if (format.pixels() == 0) throw Error("its header gives no size");
    if (format.channels != 1 && format.channels != 3 && format.channels != 4)
        throw Error(std::format("it has {} components, which are neither grey, RGB nor CMYK", format.channels));
    return format;
}

/// JFIF's density counts, as in most readers, but it is a whole number and the EXIF may say the same more exactly.
std::optional<Resolution> resolutionOf(std::string_view jfif, const std::optional<Resolution>& ofExif) {
    if (jfif.size() < 7 || bigEndianAt<std::uint8_t>(jfif, 2) > 2) return ofExif;
    const Resolution density{static_cast<double>(bigEndianAt<std::uint16_t>(jfif, 3)),
                             static_cast<double>(bigEndianAt<std::uint16_t>(jfif, 5)),
                             static_cast<Resolution::Unit>(jfif[2])};
    const bool saysNothing =
        density.x * density.y == 0 || (density.unit == Resolution::Unit::None && density.x == density.y);
    if (saysNothing || (ofExif && density == Resolution{std::round(ofExif->x), std::round(ofExif->y), ofExif->unit}))
        return ofExif;
    return density;
}

std::string jfifOf(const std::optional<Resolution>& resolution) {
    const auto fits = [](double density) { return density >= 1 && density <= 0xFFFF; };
    const Resolution given = resolution && fits(resolution->x) && fits(resolution->y)
                                 ? *resolution
                                 : Resolution{.unit = Resolution::Unit::None};
    return kJfif.segmentOf("\x01\x02" + bigEndianBytes<std::uint8_t>(static_cast<int>(given.unit)) +
                           bigEndianBytes<std::uint16_t>(std::lround(given.x)) +
                           bigEndianBytes<std::uint16_t>(std::lround(given.y)) + std::string(2, '\0'));
}

std::string profileSegments(std::string_view icc) {
    std::string segments;
    const std::size_t count = (icc.size() + kLongestJpegBlock - 1) / kLongestJpegBlock;
    for (std::size_t index = 0; index < count; ++index)
        segments += kIcc.segmentOf(std::format("{}{}{}", static_cast<char>(index + 1), static_cast<char>(count),
                                               icc.substr(index * kLongestJpegBlock, kLongestJpegBlock)));
    return segments;
}

}  // namespace

JpegHeader readJpegHeader(std::string_view jpeg) {
    const std::vector<JpegSegment> segments = jpegHeaderSegments(jpeg);
    const auto all = [&](const Kind& kind) {
        std::vector<std::string_view> contents;
        for (const JpegSegment& segment : segments)
            if (const auto content = kind.contentOf(segment)) contents.push_back(*content);
        return contents;
    };
    const auto first = [&](const Kind& kind) {
        const std::vector<std::string_view> contents = all(kind);
        return contents.empty() ? QByteArray() : QByteArrayView(contents.front()).toByteArray();
    };
    const auto frame = std::ranges::find_if(segments, &JpegSegment::isFrame);
    if (frame == segments.end()) throw Error("the file is damaged: it has no frame header");

    Metadata metadata{.exif = first(kExif), .xmp = first(kXmp), .lossy = true};
    metadata.description = first(kComment).constData();  // Up to a zero, which some writers add.
    std::vector<std::string_view> profile = all(kIcc);
    std::ranges::stable_sort(profile, {}, [](std::string_view part) { return part.substr(0, 1); });
    for (const std::string_view part : profile) metadata.icc.append(part.substr(std::min<std::size_t>(2, part.size())));
    std::string resources;
    for (const std::string_view part : all(kPhotoshop)) resources += part;
    readPhotoshopResources(resources, metadata);
    if (!all(kExtendedXmp).empty()) metadata.leftOut.emplace_back("extended XMP");
    if (!all(kMorePictures).empty())
        metadata.leftOut.emplace_back("the JPEG's attached pictures (previews, gain maps or other views)");
    if (std::ranges::any_of(segments, isForeign))
        metadata.leftOut.emplace_back("extra data that a camera or program put in the JPEG");

    const tiff::Fields exif = exifDirectory(metadata.exif).main;
    const int orientation = orientationIn(exif);
    metadata.resolution = uprightResolution(resolutionOf(first(kJfif), resolutionIn(exif)), orientation);
    return {formatOfFrame(*frame), orientation, std::move(metadata)};
}

std::string jpegHead(const Metadata& metadata) {
    std::string head = "\xFF\xD8" + jfifOf(metadata.resolution);
    if (!metadata.exif.isEmpty()) head += kExif.segmentOf(metadata.exif);
    if (!metadata.xmp.isEmpty()) head += kXmp.segmentOf(metadata.xmp);
    head += profileSegments(metadata.icc);
    if (!metadata.iptc.isEmpty()) head += kPhotoshop.segmentOf(photoshopResourcesOf(metadata.iptc));
    if (!metadata.description.isEmpty()) head += kComment.segmentOf(metadata.description);
    return head;
}

JpegParts withMetadata(std::string_view encoded, const PageHeader& page, Strip strip) {
    const std::vector<JpegSegment> segments = jpegHeaderSegments(encoded);
    const auto tables = std::ranges::find_if_not(segments, &JpegSegment::isMetadata);
    if (tables == segments.end()) throw Error("the encoder's JPEG has no frame header");
    return {jpegHead(fit(page, Container(FileFormat::Jpeg), strip).page.metadata),
            {tables->whole.begin(), encoded.end()}};
}

std::string bareJpeg(std::string_view jpeg) {
    std::string bare = "\xFF\xD8";
    bare.reserve(jpeg.size());
    bool sequential = false;
    for (const JpegSegment& segment : jpegSegments(jpeg)) {
        // These two say which colour space the components are in.
        if (kJfif.contentOf(segment)) bare += jfifOf({});
        if (kAdobe.contentOf(segment) || !segment.isMetadata()) bare += segment.whole;

        // Some phones leave zeros in the fields of a scan that only progressive files use.
        constexpr std::string_view kWholeSpectrum = "\0\x3F\0"sv;
        if (segment.isFrame()) sequential = segment.marker <= 0xC1;
        if (sequential && segment.marker == 0xDA && segment.payload.size() > kWholeSpectrum.size())
            bare.replace(bare.size() - (segment.whole.end() - segment.payload.end()) - kWholeSpectrum.size(),
                         kWholeSpectrum.size(), kWholeSpectrum);
    }
    bare += "\xFF\xD9";
    return bare;
}

}  // namespace warplight
