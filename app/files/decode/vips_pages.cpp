#include "app/files/decode/vips_pages.h"

#include <algorithm>
#include <format>

#include <opencv2/core.hpp>

#include "app/error.h"
#include "app/files/decode/inks.h"
#include "app/files/libvips.h"

namespace warplight::decode {
namespace {

using vips::VImage;

VImage asRgb(VImage image, Metadata& metadata) {
    const VipsInterpretation space = image.interpretation();
    const bool cmyk = space == VIPS_INTERPRETATION_CMYK;
    if (!cmyk && space != VIPS_INTERPRETATION_LAB && space != VIPS_INTERPRETATION_LABS &&
        space != VIPS_INTERPRETATION_LABQ && space != VIPS_INTERPRETATION_XYZ)
        return image;

    const bool deep = vips_format_sizeof(image.format()) > 1;
    if (deep) metadata.declaredWhite = 0xFFFF;
    const QByteArray profile = std::exchange(metadata.icc, {});
    if (!cmyk) {
        metadata.leftOut.emplace_back("the Lab colours (they became sRGB)");
        return image.colourspace(deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB);
    }

    metadata = withoutInks(metadata);
    image = image.copy();
    if (!profile.isEmpty()) vips_image_set_blob_copy(image.get_image(), VIPS_META_ICC_NAME, profile, profile.size());
    return image.icc_transform("srgb", VImage::option()
                                           ->set("embedded", true)
                                           ->set("input_profile", "cmyk")
                                           ->set("black_point_compensation", true)
                                           ->set("depth", deep ? 16 : 8));
}

std::optional<StoredType> storedTypeOf(VipsBandFormat format) {
    if (format == VIPS_FORMAT_CHAR) return StoredType::Int8;
    if (format == VIPS_FORMAT_SHORT) return StoredType::Int16;
    if (format == VIPS_FORMAT_INT) return StoredType::Int32;
    if (format == VIPS_FORMAT_UINT) return StoredType::UInt32;
    return {};
}

int openCvDepthOf(VipsBandFormat format) {
    if (format == VIPS_FORMAT_UCHAR) return CV_8U;
    if (format == VIPS_FORMAT_USHORT) return CV_16U;
    return format == VIPS_FORMAT_FLOAT ? CV_32F : CV_64F;
}

void checkExact(const cv::Mat& integers, const cv::Mat& floats) {
    cv::Mat back;
    floats.convertTo(back, CV_64F);
    if (cv::norm(integers, back, cv::NORM_INF) != 0)
        throw Error("its 32-bit integers go beyond ±16,777,216, which float samples cannot hold exactly");
}

/// On this thread, a strip at a time. A batch has a file for each core, and would only lose by libvips' own threads.
cv::Mat pull(const VImage& image, int top, const Format& format, bool integers, const Job& job) {
    constexpr int kRows = 64;
    const cv::Mat pixels = allocatePixels(format);
    const vips::VRegion region = vips::VRegion::new_from_image(image);
    for (int y = 0; y < format.height; y += kRows) {
        job.throwIfStopped();
        cv::Mat strip = pixels.rowRange(y, std::min(y + kRows, format.height));
        region.prepare(0, top + y, strip.cols, strip.rows);
        const cv::Mat decoded(strip.size(), CV_MAKETYPE(openCvDepthOf(image.format()), format.channels),
                              region.addr(0, top + y), region.stride());
        decoded.convertTo(strip, strip.depth());
        if (integers) checkExact(decoded, strip);
        job.report(1. * (y + strip.rows) / format.height);
    }
    return pixels;
}

}  // namespace

VImage load(std::string_view loader, std::string_view bytes, vips::VOption* options, VipsFailOn failOn) {
    startVips();
    VImage image;
    VImage::call(std::format("{}_source", loader).c_str(),
                 options->set("source", vips::VSource::new_from_memory(bytes.data(), bytes.size()))
                     ->set("access", VIPS_ACCESS_SEQUENTIAL)
                     ->set("fail_on", failOn)
                     ->set("out", &image));
    return image;
}

StoredPage pageOf(VImage image, Metadata metadata, int index, int count) {
    image = asRgb(image, metadata);
    const VipsBandFormat type = image.format();
    const Format format{image.width(), image.height() / count, image.bands(),
                        type == VIPS_FORMAT_UCHAR    ? Sample::U8
                        : type == VIPS_FORMAT_USHORT ? Sample::U16
                                                     : Sample::F32};
    metadata.storedType = storedTypeOf(type);
    const bool integers = metadata.storedType.has_value();
    if (format.channels > 4)
        throw Error(std::format("it has {} channels, and the most is RGB and alpha", format.channels));
    if (vips_band_format_iscomplex(type)) throw Error("its samples are complex numbers");
    if (integers && format.hasAlpha()) throw Error("it has alpha with signed or 32-bit integer samples");
    if (type == VIPS_FORMAT_DOUBLE) metadata.leftOut.emplace_back(kLostPrecision);

    const auto pixels = [=](const Job& job) {
        return pull(integers ? image.cast(VIPS_FORMAT_DOUBLE) : image, index * format.height, format, integers, job);
    };
    return {.header = {format, std::move(metadata)}, .pixels = pixels};
}

}  // namespace warplight::decode
