#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/files/document.h"

// A PNG's metadata, apart from its pixels. Errors name the cause but not the file.

namespace warplight {

struct PngHeader {
    Format stored;        ///< With a palette expanded, and a transparent colour as alpha.
    int orientation = 1;  ///< As in EXIF.
    Metadata metadata;    ///< For the upright image.
    bool plain = false;   ///< Its rows hold the samples of `stored` themselves, from top to bottom.
};

/// Throws Error if the file is cut short or animated.
PngHeader readPngHeader(std::string_view png);

/// The pieces of the compressed pixels. Throws Error if a checksum is wrong.
std::vector<std::string_view> pngPixelChunks(std::string_view png);

/// The signature and every chunk before the pixels, for metadata that has been fitted to PNG.
std::string pngHead(const PageHeader& page);

std::string pngChunk(std::string_view type, std::string_view data);

}  // namespace warplight
