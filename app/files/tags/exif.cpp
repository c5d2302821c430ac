#include "app/files/tags/exif.h"

#include <algorithm>
#include <array>

#include "app/error.h"

namespace warplight {
namespace {

using namespace tiff;

bool isDescriptive(Tag tag) {
    // Document, description, make, model, page, software, date, artist, computer, ratings, copyright, Windows' texts.
    constexpr std::array kTags = {269,   270,   271,   272,   285,   305,   306,   315,  316,
                                  18246, 18249, 33432, 40091, 40092, 40093, 40094, 40095};
    return std::ranges::contains(kTags, static_cast<int>(tag));
}

void setIfPresent(Fields& fields, Tag tag, int value) {
    if (fields.contains(tag)) fields[tag] = Field::integer(Type::Long, value);
}

void setSize(Directory& directory, const Format& format) {
    if (orientationIn(directory.main) != 1 || numberOf(directory.exif, Tag::PixelXDimension) != format.width ||
        numberOf(directory.exif, Tag::PixelYDimension) != format.height) {
        directory.exif.erase(Tag::SubjectArea);
        directory.exif.erase(Tag::SubjectLocation);
    }
    setIfPresent(directory.main, Tag::Width, format.width);
    setIfPresent(directory.main, Tag::Height, format.height);
    setIfPresent(directory.exif, Tag::PixelXDimension, format.width);
    setIfPresent(directory.exif, Tag::PixelYDimension, format.height);
}

}  // namespace

QByteArray exifFromBlock(std::string_view block) {
    constexpr std::size_t kPrefixSize = 6;
    if (block.starts_with("Exif") && block.size() >= kPrefixSize) block.remove_prefix(kPrefixSize);
    return QByteArrayView(block).toByteArray();
}

Directory exifDirectory(std::string_view exif) try {
    return exif.empty() ? Directory() : Reader(exif).firstPage();
} catch (const Error&) {
    return {.damaged = true};
}

int orientationIn(const Fields& fields) {
    const double orientation = numberOf(fields, Tag::Orientation);
    return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
}

std::optional<Resolution> resolutionIn(const Fields& fields) {
    const double x = numberOf(fields, Tag::XResolution);
    const double y = numberOf(fields, Tag::YResolution, x);
    const double unit = numberOf(fields, Tag::ResolutionUnit, 2);
    if (x <= 0 || y <= 0 || unit < 1 || unit > 3) return {};
    return Resolution{x, y, static_cast<Resolution::Unit>(static_cast<int>(unit) - 1)};
}

void setResolution(Fields& fields, const Resolution& resolution) {
    fields[Tag::XResolution] = Field::rational(resolution.x);
    fields[Tag::YResolution] = Field::rational(resolution.y);
    fields[Tag::ResolutionUnit] = Field::integer(Type::Short, static_cast<int>(resolution.unit) + 1);
}

Directory descriptiveFields(Directory directory) {
    std::erase_if(directory.main, [](const auto& entry) { return !isDescriptive(entry.first); });
    return directory;
}

QByteArray exifFrom(const Directory& directory) {
    constexpr std::uint64_t kAfterHeader = 8;
    if (directory.main.empty() && directory.exif.empty() && directory.gps.empty()) return {};
    // A maker note is opaque, and is read in the byte order of the block around it.
    const auto note = directory.exif.find(Tag::MakerNote);
    const Layout layout{.bigEndian = note != directory.exif.end() && note->second.bigEndian};
    return QByteArray::fromStdString(header(layout, kAfterHeader) + serialize(directory, layout, kAfterHeader));
}

void updateExif(Metadata& metadata, const Format& format, bool withoutLocation) {
    if (metadata.exif.isEmpty()) return;
    Directory directory = exifDirectory(metadata.exif);
    if (directory.damaged) metadata.leftOut.emplace_back("damaged EXIF fields");

    // These point to pixels that are gone, or repeat other metadata in a copy that nobody would update.
    for (const Tag tag : {Tag::StripOffsets, Tag::StripByteCounts, Tag::SubDirectories, Tag::ThumbnailOffset,
                          Tag::ThumbnailLength, Tag::Xmp, Tag::Iptc, Tag::PhotoshopResources, Tag::IccProfile})
        directory.main.erase(tag);
    setSize(directory, format);
    if (directory.main.contains(Tag::Orientation)) directory.main[Tag::Orientation] = Field::integer(Type::Short, 1);
    if (metadata.resolution) setResolution(directory.main, *metadata.resolution);
    if (withoutLocation) {
        directory.gps.clear();
        directory.exif.erase(Tag::MakerNote);  // Several makers keep a position or a place name in theirs.
    }
    metadata.exif = exifFrom(directory);
}

}  // namespace warplight
