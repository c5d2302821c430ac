#include <algorithm>
#include <cmath>
#include <limits>

#include "app/files/deflate.h"
#include "app/files/encode/encoders.h"
#include "app/files/tags/exif.h"

// All pages' strips come first, deflated on all cores, and then their directories. So BigTIFF is chosen by the file's
// real size. There is no predictor: ImageJ ignores it with Deflate, and shows noise.

namespace warplight::encode {
namespace {

using namespace warplight::tiff;

constexpr std::size_t kRoomForHeader = 16;

/// Calls `visit` with a value of the type that the page's samples have in the file.
template <class Visitor>
auto withFileType(const Page& page, Visitor visit) {
    const std::optional<StoredType> stored = page.metadata.storedType;
    if (!stored) return withSampleType(page.image.format().sample, visit);
    if (stored == StoredType::Int8) return visit(std::int8_t{});
    if (stored == StoredType::Int16) return visit(std::int16_t{});
    return stored == StoredType::Int32 ? visit(std::int32_t{}) : visit(std::uint32_t{});
}

template <class T>
QByteArray stripOf(const cv::Mat& rows) {
    const cv::Mat strip = rows.isContinuous() ? rows : rows.clone();
    if (strip.depth() != CV_32F || std::is_floating_point_v<T>) return deflated(bytesOf(strip));

    using Limits = std::numeric_limits<T>;
    std::vector<T> integers(strip.total() * strip.channels());
    std::transform(strip.ptr<float>(), strip.ptr<float>() + integers.size(), integers.begin(), [](double value) {
        return static_cast<T>(std::isnan(value) ? 0
                                                : std::clamp<double>(std::rint(value), Limits::min(), Limits::max()));
    });
    return deflated({reinterpret_cast<const char*>(integers.data()), integers.size() * sizeof(T)});
}

Fields layoutFields(const Page& page) {
    constexpr int kDeflate = 8;
    constexpr int kUnassociatedAlpha = 2;
    const Format format = page.image.format();
    const auto shortOf = [](int value) { return Field::integer(Type::Short, value); };
    const auto forEachChannel = [&](std::uint64_t value) {
        return Field::integers(Type::Short, std::vector(format.channels, value));
    };
    Fields fields = {{Tag::Width, Field::integer(Type::Long, format.width)},
                     {Tag::Height, Field::integer(Type::Long, format.height)},
                     {Tag::Compression, shortOf(kDeflate)},
                     {Tag::Photometric, shortOf(format.colourChannels() == 1 ? 1 : 2)},
                     {Tag::SamplesPerPixel, shortOf(format.channels)},
                     {Tag::RowsPerStrip, Field::integer(Type::Long, rowsPerBand(format))},
                     {Tag::PlanarConfiguration, shortOf(1)}};
    withFileType(page, [&]<class T>(T) {
        fields[Tag::BitsPerSample] = forEachChannel(8 * sizeof(T));
        fields[Tag::SampleFormat] = forEachChannel(std::is_floating_point_v<T> ? 3 : std::is_signed_v<T> ? 2 : 1);
    });
    if (format.hasAlpha()) fields[Tag::ExtraSamples] = shortOf(kUnassociatedAlpha);
    if (page.metadata.declaredWhite) fields[Tag::MaxSampleValue] = forEachChannel(*page.metadata.declaredWhite);
    return fields;
}

/// Its fields point into the page's EXIF.
Directory directoryOf(const Page& page) {
    const Metadata& metadata = page.metadata;
    Directory directory = descriptiveFields(exifDirectory(metadata.exif));
    Fields& fields = directory.main;
    fields.merge(layoutFields(page));
    if (metadata.resolution) setResolution(fields, *metadata.resolution);
    if (!metadata.description.isEmpty()) fields[Tag::Description] = {Type::Ascii, metadata.description + '\0'};
    if (!metadata.icc.isEmpty()) fields[Tag::IccProfile] = {Type::Undefined, metadata.icc};
    if (!metadata.xmp.isEmpty()) fields[Tag::Xmp] = {Type::Byte, metadata.xmp};
    if (!metadata.iptc.isEmpty()) fields[Tag::Iptc] = {Type::Undefined, metadata.iptc};
    return directory;
}

struct Strips {
    std::vector<std::uint64_t> offsets;
    std::vector<std::uint64_t> sizes;
};

std::string directoriesOf(std::span<const Page> pages, const std::vector<Strips>& strips, Layout layout,
                          std::uint64_t offset) {
    const Type type = layout.bigTiff ? Type::Long8 : Type::Long;
    std::string bytes;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        Directory directory = directoryOf(pages[index]);
        directory.main[Tag::StripOffsets] = Field::integers(type, strips[index].offsets);
        directory.main[Tag::StripByteCounts] = Field::integers(type, strips[index].sizes);
        bytes += serialize(std::move(directory), layout, offset + bytes.size(), index + 1 == pages.size());
    }
    return bytes;
}

}  // namespace

void tiff(const Call& call) {
    const auto count = static_cast<int>(call.pages.size());
    std::vector<Strips> strips(count);
    std::uint64_t end = kRoomForHeader;
    call.file.seek(end);
    for (int index = 0; index < count; ++index) {
        const Page& page = call.pages[index];
        const auto encodeStrip = [&](cv::Range rows) {
            return withFileType(page, [&]<class T>(T) { return stripOf<T>(page.image.pixels.rowRange(rows)); });
        };
        const auto writeStrip = [&](cv::Range, std::string_view bytes) {
            call.file.write(bytes);
            strips[index].offsets.push_back(end);
            strips[index].sizes.push_back(bytes.size());
            end += bytes.size();
        };
        inBands(page.image.pixels.rows, rowsPerBand(page.image.format()), call.job.part(index, count), encodeStrip,
                writeStrip);
    }

    end += end % 2;
    const Layout layout{.bigTiff = end + directoriesOf(call.pages, strips, {}, end).size() > UINT32_MAX};
    call.file.seek(end);
    call.file.write(directoriesOf(call.pages, strips, layout, end));
    call.file.seek(0);
    call.file.write(header(layout, end));
}

}  // namespace warplight::encode
