#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace warplight {

struct JpegSegment {
    std::uint8_t marker = 0;
    std::string_view payload;  ///< What follows the length.
    std::string_view whole;    ///< From the marker on; for a scan, to the end of its entropy-coded data.
};

/// The segments between the start of the image and its end, or its first scan. Skips stray bytes between them.
/// Throws Error if the stream is cut short or a length is wrong.
std::vector<JpegSegment> jpegHeaderSegments(std::string_view jpeg);
std::vector<JpegSegment> jpegSegments(std::string_view jpeg);

}  // namespace warplight
