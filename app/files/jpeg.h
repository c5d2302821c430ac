#pragma once

#include <string>
#include <string_view>

#include "app/files/write.h"

// A JPEG's metadata, apart from its pixels, so that the same rules hold whichever codec handles those. Errors here
// name the cause but not the file.

namespace warplight {

struct JpegHeader {
    Format stored;        ///< Before the orientation is applied. Four channels are CMYK.
    int orientation = 1;  ///< As in EXIF, 1 to 8.
    Metadata metadata;    ///< For the upright image.
};

JpegHeader readJpegHeader(std::string_view jpeg);

/// Only what a decoder needs: no metadata, and no stray bytes between segments. Throws Error if it is cut short.
std::string bareJpeg(std::string_view jpeg);

/// The most of one kind of metadata that a segment holds, whatever its signature.
constexpr std::size_t kLongestJpegBlock = 65'500;

/// The start of a file, for metadata that has been fitted to JPEG.
std::string jpegHead(const Metadata& metadata);

/// A file is `head`, then `body`.
struct JpegParts {
    std::string head;
    std::string_view body;  ///< Within the encoder's stream.
};

/// Puts `page`'s metadata, stripped and made true of its upright pixels, in place of an encoder's own. planWrite names
/// what has no place.
JpegParts withMetadata(std::string_view encoded, const PageHeader& page, Strip strip);

/// Whether JPEGs of this quality halve their chroma both ways.
constexpr bool subsamplesChroma(int quality) { return quality <= 95; }

}  // namespace warplight
