#include "tests/app/other_codecs.h"

#include <memory>

#include <opencv2/core.hpp>

#include "app/engine/backend.h"
#include "app/engine/step_text.h"
#include "app/files/libvips.h"
#include "app/text.h"

namespace warplight::test {

vips::VImage toVips(const Image& image) {
    startVips();
    const Format format = image.format();
    const bool grey = format.colourChannels() == 1;
    const auto [type, space] =
        format.sample == Sample::U8
            ? std::pair(VIPS_FORMAT_UCHAR, grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB)
        : format.sample == Sample::U16
            ? std::pair(VIPS_FORMAT_USHORT, grey ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16)
            : std::pair(VIPS_FORMAT_FLOAT, grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_scRGB);
    return vips::VImage::new_from_memory_copy(image.pixels.data, format.bytes(), format.width, format.height,
                                              format.channels, type)
        .copy(vips::VImage::option()->set("interpretation", space));
}

Image fromVips(const vips::VImage& image) {
    const Sample sample = image.format() == VIPS_FORMAT_UCHAR    ? Sample::U8
                          : image.format() == VIPS_FORMAT_USHORT ? Sample::U16
                                                                 : Sample::F32;
    const vips::VImage memory = (sample == Sample::F32 ? image.cast(VIPS_FORMAT_FLOAT) : image).copy_memory();
    const Format format{image.width(), image.height(), image.bands(), sample};
    const cv::Mat pixels = allocatePixels(format);
    std::copy_n(static_cast<const uchar*>(memory.data()), format.bytes(), pixels.data);
    return makeImage(pixels);
}

vips::VImage openWithVips(const std::filesystem::path& path, int page) {
    startVips();
    for (const char* loader : {"VipsForeignLoadJpeg", "VipsForeignLoadPpm"}) vips_operation_block_set(loader, FALSE);
    vips::VOption* options = vips::VImage::option()->set("fail_on", VIPS_FAIL_ON_WARNING);
    if (page != 0) options->set("page", page);
    return vips::VImage::new_from_source(vips::VSource::new_from_file(path.c_str()), "", options);
}

QByteArray encodeWithVips(const vips::VImage& image, const char* suffix) {
    const vips::VTarget target = vips::VTarget::new_to_memory();
    image.write_to_target(suffix, target);
    std::size_t size = 0;
    const void* bytes = vips_blob_get(target.get_target()->blob, &size);
    return {static_cast<const char*>(bytes), static_cast<qsizetype>(size)};
}

QByteArray blobOf(const vips::VImage& image, const char* name) {
    if (image.get_typeof(name) == 0) return {};
    std::size_t size = 0;
    const void* bytes = image.get_blob(name, &size);
    return {static_cast<const char*>(bytes), static_cast<qsizetype>(size)};
}

QString exifField(const vips::VImage& image, const char* name) {
    return image.get_typeof(name) == 0 ? "" : QString(image.get_string(name)).section(" (", 0, 0);
}

std::filesystem::path writeWithLibtiff(const std::filesystem::path& path, const std::vector<TiffPage>& pages,
                                       const char* mode) {
    const std::unique_ptr<TIFF, decltype(&TIFFClose)> owner(TIFFOpen(path.c_str(), mode), TIFFClose);
    TIFF* file = owner.get();
    for (const auto& [pixels, setFields] : pages) {
        const int depth = pixels.depth();
        TIFFSetField(file, TIFFTAG_IMAGEWIDTH, pixels.cols);
        TIFFSetField(file, TIFFTAG_IMAGELENGTH, pixels.rows);
        TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, pixels.channels());
        TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * pixels.elemSize1()));
        TIFFSetField(file, TIFFTAG_SAMPLEFORMAT,
                     depth >= CV_32F                     ? SAMPLEFORMAT_IEEEFP
                     : depth == CV_8U || depth == CV_16U ? SAMPLEFORMAT_UINT
                                                         : SAMPLEFORMAT_INT);
        TIFFSetField(file, TIFFTAG_PHOTOMETRIC, pixels.channels() > 2 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
        TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        if (setFields) setFields(file);
        std::uint16_t layout = 0;
        TIFFGetField(file, TIFFTAG_PLANARCONFIG, &layout);
        std::vector<cv::Mat> planes = {pixels};
        if (layout == PLANARCONFIG_SEPARATE) cv::split(pixels, planes);
        for (std::size_t plane = 0; plane < planes.size(); ++plane)
            for (int y = 0; y < pixels.rows; ++y) TIFFWriteScanline(file, planes[plane].row(y).clone().data, y, plane);
        TIFFWriteDirectory(file);
    }
    return path;
}

QString convertFile(const std::filesystem::path& from, const std::filesystem::path& to,
                    const std::vector<std::string>& steps, WriteOptions options) {
    Recipe recipe;
    for (const std::string& step : steps) recipe.push_back(parseStep(step));
    options.overwrite = true;
    const Document result = runRecipe(recipe, readDocument(from), {}).result;
    return QString::fromStdString(join(writeDocument(result, to, options).notes, "\n"));
}

}  // namespace warplight::test
