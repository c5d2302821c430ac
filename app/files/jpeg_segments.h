#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace warplight {

struct JpegSegment {
    std::uint8_t marker = 0;
    std::string_view payload;  ///< What follows the length.
    std::string_view whole;    ///< From the marker on; for a scan, to the end of its entropy-coded data.

    /// Whether it is the header with the image's size, of any coding process.
    bool isFrame() const { return marker >= 0xC0 && marker <= 0xCF && (marker == 0xC0 || marker % 4 != 0); }
    bool isMetadata() const { return marker >= 0xE0; }
};

/// The segments between the start of the image and its end, or its first scan. Skips stray bytes between them.
/// Throws Error if the stream is cut short or a length is wrong.
std::vector<JpegSegment> jpegHeaderSegments(std::string_view jpeg);
std::vector<JpegSegment> jpegSegments(std::string_view jpeg);

}  // namespace warplight
