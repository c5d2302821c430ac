#include <algorithm>

#include "app/files/bytes.h"
#include "app/files/decode/vips_pages.h"
#include "app/files/libvips.h"
#include "app/files/orientation.h"
#include "app/files/tags/exif.h"

// The formats whose metadata libvips gives us as it is.

namespace warplight::decode {
namespace {

using vips::VImage;

QByteArray blobOf(const VImage& image, const char* name) {
    if (image.get_typeof(name) == 0) return {};
    std::size_t size = 0;
    const void* bytes = image.get_blob(name, &size);
    return {static_cast<const char*>(bytes), static_cast<qsizetype>(size)};
}

/// All that `image` holds above each other.
StoredPages framesOf(const VImage& image, bool lossy) {
    const int orientation = vips_image_get_orientation(image.get_image());
    Metadata metadata{.icc = blobOf(image, VIPS_META_ICC_NAME),
                      .exif = exifFromBlock(blobOf(image, VIPS_META_EXIF_NAME)),
                      .xmp = blobOf(image, VIPS_META_XMP_NAME),
                      .lossy = lossy};
    metadata.resolution = uprightResolution(resolutionIn(exifDirectory(metadata.exif).main), orientation);
    if (image.format() == VIPS_FORMAT_USHORT) metadata.declaredWhite = 0xFFFF;  // libvips has scaled them to this.
    if (image.get_typeof("loop") != 0) metadata.loops = image.get_int("loop");
    const std::vector<int> delays = image.get_typeof("delay") != 0 ? image.get_array_int("delay") : std::vector<int>();

    StoredPages frames;
    const int count = image.height() / vips_image_get_page_height(image.get_image());
    for (int index = 0; index < count; ++index) {
        if (count > 1 && index < std::ssize(delays)) metadata.frameMilliseconds = delays[index];
        frames.push_back(pageOf(image, metadata, index, count));
        frames.back().orientation = orientation;
    }
    return frames;
}

/// libvips would show the frames that are there as if they were all.
void checkWholeGif(std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return bigEndianAt<std::uint8_t>(bytes, at); };
    const auto paletteSize = [](unsigned flags) { return (flags & 0x80U) != 0 ? 6U << (flags & 7U) : 0; };
    for (std::size_t at = 13 + paletteSize(byte(10)); byte(at) == '!' || byte(at) == ','; ++at) {
        at += byte(at) == '!' ? 2 : 11 + paletteSize(byte(at + 9));  // An extension's or a frame's header.
        while (byte(at) != 0) at += 1 + byte(at);
    }
}

VImage loadEveryFrame(std::string_view loader, std::string_view bytes) {
    return load(loader, bytes, VImage::option()->set("n", -1));
}

}  // namespace

StoredPages webP(std::string_view bytes) {
    slice(bytes, 8, littleEndianAt<std::uint32_t>(bytes, 4));
    return framesOf(loadEveryFrame("webpload", bytes), bytes.find("VP8 ") < bytes.find("VP8L"));
}

StoredPages gif(std::string_view bytes) {
    checkWholeGif(bytes);
    return framesOf(loadEveryFrame("gifload", bytes), false);
}

StoredPages jpegXl(std::string_view bytes) { return framesOf(loadEveryFrame("jxlload", bytes), false); }

StoredPages heif(std::string_view bytes) {
    if (hasAt(bytes, 8, "avis") || hasAt(bytes, 8, "msf1") || hasAt(bytes, 8, "hevc"))
        throw Error("it is an AVIF or HEIC animation, which cannot be read; convert it to WebP or GIF");
    StoredPages pages;
    for (int index = 0, count = 1; index < count; ++index) {
        const VImage image = load("heifload", bytes, VImage::option()->set("page", index));
        count = vips_image_get_n_pages(image.get_image());
        pages.push_back(framesOf(image, true).front());
    }
    return pages;
}

StoredPages fits(const InputFile& file) {
    constexpr std::size_t kBlockSize = 2880;
    startVips();
    const VImage image = VImage::fitsload(file.plainName().c_str());
    Metadata metadata{.leftOut = {"the FITS header"}};
    int units = 0;
    for (std::size_t at = 0; at < file.bytes().size(); at += kBlockSize)
        units += hasAt(file.bytes(), at, "XTENSION=") ? 1 : 0;
    if (units > 0) metadata.leftOut.emplace_back("all but the first image among the FITS extensions");

    if (image.bands() == 1 || image.bands() == 3) return {pageOf(image, metadata)};
    StoredPages planes;
    for (int plane = 0; plane < image.bands(); ++plane) planes.push_back(pageOf(image[plane], metadata));
    return planes;
}

void refuseCameraRaw() { throw Error("it is camera RAW; develop it first, for example with darktable"); }

}  // namespace warplight::decode
