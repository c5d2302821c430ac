#pragma once

#include <vips/vips8>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <tiffio.h>

#include "app/files/read.h"
#include "app/files/write.h"
#include "tests/support/images.h"
#include "tests/support/messages.h"
#include "tests/support/program.h"

// Inputs come from writers that are not ours, and outputs go to readers that did not write them.

namespace warplight::test {

vips::VImage toVips(const Image& image);
Image fromVips(const vips::VImage& image);

/// As libvips and libexif see it, with nothing applied.
vips::VImage openWithVips(const std::filesystem::path& path, int page = 0);
/// In the format of `suffix`, which may have libvips' options, as in ".webp[lossless]".
QByteArray encodeWithVips(const vips::VImage& image, const char* suffix);

QByteArray blobOf(const vips::VImage& image, const char* name);
/// Such as "exif-ifd0-Make", without libvips' explanation. Empty if it is absent.
QString exifField(const vips::VImage& image, const char* name);

struct TiffPage {
    cv::Mat pixels;
    std::function<void(TIFF*)> setFields;  ///< After those that follow from the pixels.
};

/// By libtiff; `mode` "wb" is big-endian.
std::filesystem::path writeWithLibtiff(const std::filesystem::path& path, const std::vector<TiffPage>& pages,
                                       const char* mode = "w");

/// Reads a file and writes it again, after steps. Returns the notes, one to a line.
QString convertFile(const std::filesystem::path& from, const std::filesystem::path& to,
                    const std::vector<std::string>& steps = {}, WriteOptions options = {});

}  // namespace warplight::test
