#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "app/files/document.h"
#include "app/files/input_file.h"

// Each reads a file's headers, and leaves the pixels for later. Errors name the cause but not the file.

namespace warplight::decode {

struct StoredPage {
    PageHeader header;    ///< The format as it is stored, and the metadata for the upright image.
    int orientation = 1;  ///< As in EXIF.
    /// Call it once, in the order of the pages, while the file is open.
    std::function<cv::Mat(const Job&)> pixels;
};

using StoredPages = std::vector<StoredPage>;

/// With `enoughSide`, the pixels may be fewer than the header says, which is quicker.
StoredPages jpeg(std::string_view bytes, int enoughSide = 0);
StoredPages png(std::string_view bytes);
StoredPages tiff(const InputFile& file);
StoredPages bmp(std::string_view bytes);
StoredPages pnm(std::string_view bytes);
StoredPages webP(std::string_view bytes);
StoredPages gif(std::string_view bytes);
StoredPages jpegXl(std::string_view bytes);
StoredPages heif(std::string_view bytes);
StoredPages fits(const InputFile& file);

[[noreturn]] void refuseCameraRaw();

constexpr auto kLostPrecision = "64-bit precision (the samples became 32-bit float)";

}  // namespace warplight::decode
