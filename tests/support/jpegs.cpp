#include "tests/support/jpegs.h"

#include <vips/vips8>

#include <memory>

namespace warplight::test {
namespace {

vips::VImage wrap(const cv::Mat& pixels) {
    return vips::VImage::new_from_memory(pixels.data, pixels.total() * pixels.elemSize(), pixels.cols, pixels.rows,
                                         pixels.channels(), VIPS_FORMAT_UCHAR);
}

}  // namespace

QByteArray encodeJpeg(const Image& image, const JpegStyle& style) {
    VIPS_INIT("tests");
    const cv::Mat pixels = image.pixels.clone();
    vips::VImage tagged = wrap(pixels).copy();
    tagged.set("orientation", style.orientation);
    const int chroma = style.halvesChroma ? VIPS_FOREIGN_SUBSAMPLE_ON : VIPS_FOREIGN_SUBSAMPLE_OFF;
    VipsBlob* blob = tagged.jpegsave_buffer(vips::VImage::option()
                                                ->set("Q", style.quality)
                                                ->set("subsample_mode", chroma)
                                                ->set("optimize_coding", style.optimized)
                                                ->set("interlace", style.progressive)
                                                ->set("restart_interval", style.restartInterval));
    const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> area(VIPS_AREA(blob), vips_area_unref);
    return {static_cast<const char*>(area->data), static_cast<qsizetype>(area->length)};
}

Image decodeJpeg(const QByteArray& jpeg) {
    VIPS_INIT("tests");
    const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> area(
        VIPS_AREA(vips_blob_copy(jpeg.constData(), jpeg.size())), vips_area_unref);
    const vips::VImage image = vips::VImage::jpegload_buffer(
        reinterpret_cast<VipsBlob*>(area.get()), vips::VImage::option()->set("fail_on", VIPS_FAIL_ON_WARNING));
    const cv::Mat pixels = allocatePixels({image.width(), image.height(), image.bands()});
    image.write(wrap(pixels));
    return makeImage(pixels);
}

std::span<const std::uint8_t> octetsOf(const QByteArray& file) {
    return {reinterpret_cast<const std::uint8_t*>(file.constData()), static_cast<std::size_t>(file.size())};
}

}  // namespace warplight::test
