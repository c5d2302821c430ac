#include <vips/vips8>

#include <opencv2/imgproc.hpp>

#include "app/files/atomic_file.h"
#include "app/files/jpeg.h"
#include "app/files/read.h"

namespace warplight {
namespace {

void startVips() { [[maybe_unused]] static const int started = VIPS_INIT("warplight"); }

Format formatOf(const vips::VImage& image) {
    const Sample sample = image.format() == VIPS_FORMAT_UCHAR    ? Sample::U8
                          : image.format() == VIPS_FORMAT_USHORT ? Sample::U16
                                                                 : Sample::F32;
    return {image.width(), image.height(), image.bands(), sample};
}

}  // namespace

std::optional<FileFormat> detectFormat(const std::filesystem::path& path) { return formatOfName(path); }

Header readHeader(const std::filesystem::path& path) { return headerOf(readDocument(path)); }

Document readDocument(const std::filesystem::path& path, const ReadOptions& options, const Job&) try {
    startVips();
    vips::VImage image = vips::VImage::new_from_source(vips::VSource::new_from_file(path.c_str()), "").autorot();
    if (formatOf(image).sample == Sample::F32) image = image.cast(VIPS_FORMAT_FLOAT);
    const cv::Mat pixels = allocatePixels(formatOf(image));
    image.write(vips::VImage::new_from_memory(pixels.data, formatOf(image).bytes(), image.width(), image.height(),
                                              image.bands(), image.format()));
    return {{{makeImage(pixels, options.range)}}, formatOfName(path).value_or(FileFormat::Png)};
} catch (const vips::VError& error) {
    throw Error("cannot read " + path.string() + ": " + error.what());
}

Image readThumbnail(const std::filesystem::path& path, int side) {
    const Image image = readDocument(path).pages.front().image;
    const double scale = std::min(1., 1. * side / std::max(image.pixels.cols, image.pixels.rows));
    cv::Mat small;
    cv::resize(image.pixels, small, {}, scale, scale, cv::INTER_AREA);
    small.convertTo(small, CV_8U, 255 / image.content.levels.white);
    return makeImage(small);
}

WritePlan planWrite(const Header&, const std::filesystem::path& path, const WriteOptions&) {
    writableFormatOf(path);
    return {{path}};
}

WritePlan writeDocument(const Document& document, const std::filesystem::path& path, const WriteOptions& options,
                        const Job&) {
    startVips();
    const WritePlan plan = planWrite(headerOf(document), path, options);
    const cv::Mat pixels = document.pages.front().image.pixels.clone();
    const Format format = formatOf(pixels);
    const VipsBandFormat type = format.sample == Sample::U8    ? VIPS_FORMAT_UCHAR
                                : format.sample == Sample::U16 ? VIPS_FORMAT_USHORT
                                                               : VIPS_FORMAT_FLOAT;
    AtomicFile file(path, options.overwrite);
    void* bytes = nullptr;
    std::size_t size = 0;
    vips::VImage::new_from_memory(pixels.data, format.bytes(), format.width, format.height, format.channels, type)
        .write_to_buffer(path.extension().c_str(), &bytes, &size);
    const std::unique_ptr<void, decltype(&g_free)> owner(bytes, g_free);
    file.write({static_cast<const char*>(bytes), size});
    file.commit(options.beforeNaming);
    return plan;
}

JpegHeader readJpegHeader(std::string_view jpeg) {
    startVips();
    return {formatOf(vips::VImage::new_from_buffer(jpeg.data(), jpeg.size(), ""))};
}

JpegParts withMetadata(std::string_view encoded, const PageHeader&, Strip) { return {{}, encoded}; }

}  // namespace warplight
