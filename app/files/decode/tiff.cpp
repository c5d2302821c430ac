#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <format>
#include <ranges>

#include "app/files/bytes.h"
#include "app/files/decode/tiff_blocks.h"
#include "app/files/decode/tiff_unpacking.h"
#include "app/files/decode/vips_pages.h"
#include "app/files/orientation.h"
#include "app/files/tags/description.h"
#include "app/files/tags/exif.h"
#include "app/files/tags/iptc.h"

namespace warplight::decode {
namespace {

using namespace warplight::tiff;

enum class Photometric : std::uint16_t { MinIsWhite = 0, MinIsBlack = 1, Rgb = 2, Mosaic = 32803, LinearRaw = 34892 };

constexpr int kUnsigned = 1;

bool is(const Fields& fields, Photometric kind) {
    return numberOf(fields, Tag::Photometric, -1) == static_cast<double>(kind);
}

/// A thumbnail, a pyramid's level or a mask.
bool isAuxiliary(const Fields& fields) { return (std::lround(numberOf(fields, Tag::SubfileType)) & 0b101) != 0; }

/// Its first page is usually a thumbnail, and the sensor's data hangs below that.
bool isCameraRaw(std::string_view bytes, Reader& reader, const Fields& first) {
    const auto isSensorData = [](const Fields& fields) {
        return is(fields, Photometric::Mosaic) || is(fields, Photometric::LinearRaw);
    };
    if (first.contains(Tag::DngVersion) || isSensorData(first) || hasAt(bytes, 8, "CR\2") || hasAt(bytes, 8, "IIII"))
        return true;
    const auto below = first.find(Tag::SubDirectories);
    for (std::size_t index = 0; below != first.end() && index < below->second.count(); ++index) {
        const Fields fields = reader.directoryAt(std::llround(below->second.number(index))).main;
        if (isSensorData(fields) || numberOf(fields, Tag::Width) > numberOf(first, Tag::Width)) return true;
    }
    return false;
}

void checkComplete(const Directory& page, std::size_t fileSize) {
    const bool tiled = page.main.contains(Tag::TileOffsets);
    const auto offsets = page.main.find(tiled ? Tag::TileOffsets : Tag::StripOffsets);
    const auto sizes = page.main.find(tiled ? Tag::TileByteCounts : Tag::StripByteCounts);
    if (offsets == page.main.end() && page.damaged) throwTruncated();
    if (offsets == page.main.end() || sizes == page.main.end()) return;

    // Writers get the size of an uncompressed strip wrong, and libtiff works it out.
    const auto value = [&](Tag tag) { return numberOf(page.main, tag, 1); };
    const double most = value(Tag::Compression) != 1 || tiled
                            ? HUGE_VAL
                            : value(Tag::Height) * std::ceil(value(Tag::Width) * value(Tag::SamplesPerPixel) *
                                                             value(Tag::BitsPerSample) / 8);
    for (std::size_t index = 0; index < std::min(offsets->second.count(), sizes->second.count()); ++index)
        if (offsets->second.number(index) + std::min(sizes->second.number(index), most) > static_cast<double>(fileSize))
            throwTruncated();
}

/// Refuses what libvips would not read, or would read as the wrong picture.
void checkVariant(const Fields& fields) {
    const double samples = numberOf(fields, Tag::SamplesPerPixel, 1);
    const double extra = numberOf(fields, Tag::ExtraSamples, -1);
    const bool isUnsigned = numberOf(fields, Tag::SampleFormat, kUnsigned) == kUnsigned;
    if ((is(fields, Photometric::MinIsBlack) && samples != 3 && (samples > 2 || extra == 0)) ||
        (is(fields, Photometric::Rgb) && samples > 3 && extra == 0))
        throw Error(std::format("its {} channels are neither colour nor alpha; save them as pages", samples));
    if (!isUnsigned && is(fields, Photometric::MinIsWhite))
        throw Error("it is a min-is-white TIFF with signed or float samples");
}

std::optional<int> declaredWhiteOf(const Fields& fields) {
    // Many writers put the largest sample here, or nonsense. Only a depth of 9 to 15 bits is taken as meant.
    const auto white = static_cast<unsigned>(std::min(numberOf(fields, Tag::MaxSampleValue), 65535.));
    if (numberOf(fields, Tag::BitsPerSample) != 16 || white < 511 || white > 32767 || !std::has_single_bit(white + 1))
        return {};
    return white;
}

/// They may hold offsets into the source, or speak of its pixels, so a copy would not be true.
void namePrivateFields(const Fields& fields, const Fields& kept, Metadata& metadata) {
    constexpr auto kFirstPrivate = static_cast<Tag>(32768);
    constexpr auto kMap = "the GeoTIFF's map coordinates";
    constexpr auto kImageJ = "ImageJ's labels, colour tables and overlays";
    static const std::map<int, const char*> names = {{33550, kMap},
                                                     {33922, kMap},
                                                     {34264, kMap},
                                                     {34735, kMap},
                                                     {34736, kMap},
                                                     {34737, kMap},
                                                     {37724, "Photoshop's layers"},
                                                     {50838, kImageJ},
                                                     {50839, kImageJ}};
    for (const Tag tag : fields | std::views::keys) {
        if (tag < kFirstPrivate || kept.contains(tag) || tag == Tag::Iptc || tag == Tag::PhotoshopResources ||
            tag == Tag::IccProfile)
            continue;
        const auto number = static_cast<int>(tag);
        metadata.leftOut.push_back(names.contains(number) ? names.at(number) : std::format("TIFF field {}", number));
    }
}

Metadata metadataOf(const Directory& page) {
    constexpr int kJpegCompression = 7;
    const Fields& fields = page.main;
    Directory exif = descriptiveFields(page);
    exif.main.erase(Tag::Description);
    Metadata metadata{.icc = bytesOf(fields, Tag::IccProfile),
                      .exif = exifFrom(exif),
                      .xmp = bytesOf(fields, Tag::Xmp),
                      .iptc = bytesOf(fields, Tag::Iptc),
                      .description = bytesOf(fields, Tag::Description).constData(),
                      .resolution = uprightResolution(resolutionIn(fields), orientationIn(fields)),
                      .declaredWhite = declaredWhiteOf(fields),
                      .lossy = numberOf(fields, Tag::Compression) == kJpegCompression};
    readPhotoshopResources(bytesOf(fields, Tag::PhotoshopResources), metadata);
    if (page.damaged) metadata.leftOut.emplace_back("damaged TIFF fields");
    namePrivateFields(fields, exif.main, metadata);
    return metadata;
}

/// libvips reads such pages in one go. It counts all pages whenever it opens a file, so one by one would be quadratic.
bool storedAlike(const Fields& a, const Fields& b) {
    const auto same = [&](Tag tag) { return bytesOf(a, tag) == bytesOf(b, tag); };
    return std::ranges::all_of(
        std::array{Tag::Width, Tag::Height, Tag::BitsPerSample, Tag::Compression, Tag::Photometric, Tag::Orientation,
                   Tag::SamplesPerPixel, Tag::RowsPerStrip, Tag::PlanarConfiguration, Tag::ColourMap, Tag::TileWidth,
                   Tag::TileLength, Tag::ExtraSamples, Tag::SampleFormat, Tag::SubfileType},
        same);
}

/// libvips either refuses a harmless flaw in the directory or passes over damaged pixels, so libtiff looks first.
StoredPage checkedFirst(StoredPage page, const InputFile& file, const Directory& directory) {
    page.pixels = [&file, offset = directory.offset, decode = std::move(page.pixels)](const Job& job) {
        TiffBlocks(file, offset).checkAll(job);
        return decode(job);
    };
    return page;
}

void appendAlikePages(const InputFile& file, std::span<const Directory> alike, int first, StoredPages& pages) {
    const auto count = static_cast<int>(alike.size());
    checkVariant(alike.front().main);
    for (const Directory& page : alike) checkComplete(page, file.bytes().size());
    std::optional<vips::VImage> image;
    if (suitsLibvips(alike.front().main))
        image = load("tiffload", file.bytes(),
                     vips::VImage::option()->set("page", first)->set("n", count)->set("unlimited", true),
                     VIPS_FAIL_ON_ERROR);
    for (int index = 0; index < count; ++index) {
        const Directory& page = alike[index];
        pages.push_back(image ? checkedFirst(pageOf(*image, metadataOf(page), index, count), file, page)
                              : unpackedPage(file, page, metadataOf(page)));
        pages.back().orientation = orientationIn(page.main);
    }
}

}  // namespace

StoredPages tiff(const InputFile& file) {
    Reader reader(file.bytes());
    const std::vector<Directory> all = reader.pages();
    if (all.empty()) throw Error("the file is damaged: it has no pages");
    if (isCameraRaw(file.bytes(), reader, all.front().main)) refuseCameraRaw();
    const bool onlyAuxiliary = std::ranges::all_of(all, isAuxiliary, &Directory::main);

    StoredPages pages;
    for (auto first = all.begin(); first != all.end();) {
        const auto last = std::find_if_not(first, all.end(),
                                           [&](const Directory& page) { return storedAlike(first->main, page.main); });
        if (onlyAuxiliary || !isAuxiliary(first->main))
            appendAlikePages(file, {first, last}, static_cast<int>(first - all.begin()), pages);
        first = last;
    }

    Metadata& metadata = pages.front().header.metadata;
    if (pages.size() < all.size()) metadata.leftOut.emplace_back("the TIFF's thumbnails, pyramid levels or masks");
    if (const int images = imageJImageCount(metadata.description); images > 1 && pages.size() == 1)
        throw Error(std::format("ImageJ has put {} images behind one TIFF page; export the stack as OME-TIFF", images));
    return pages;
}

}  // namespace warplight::decode
