#include "app/files/jpeg_segments.h"

#include "app/files/bytes.h"

namespace warplight {
namespace {

constexpr std::uint8_t kFirstRestart = 0xD0;
constexpr std::uint8_t kLastRestart = 0xD7;
constexpr std::uint8_t kEndOfImage = 0xD9;
constexpr std::uint8_t kStartOfScan = 0xDA;

/// Passes over entropy-coded data, with its stuffed zeros and restart markers, and over fill bytes.
std::size_t nextMarker(std::string_view jpeg, std::size_t from) {
    for (std::size_t at = jpeg.find('\xFF', from); at < jpeg.size() - 1; at = jpeg.find('\xFF', at + 1)) {
        const auto marker = static_cast<std::uint8_t>(jpeg[at + 1]);
        if (marker > 1 && marker != 0xFF && (marker < kFirstRestart || marker > kLastRestart)) return at;
    }
    throwTruncated();
}

std::vector<JpegSegment> segmentsUntil(std::string_view jpeg, std::uint8_t last) {
    if (!jpeg.starts_with("\xFF\xD8")) throw Error("it is not a JPEG");
    std::vector<JpegSegment> segments;
    for (std::size_t at = nextMarker(jpeg, 2);;) {
        const auto marker = static_cast<std::uint8_t>(jpeg[at + 1]);
        if (marker == last || marker == kEndOfImage) return segments;
        const std::size_t length = bigEndianAt<std::uint16_t>(jpeg, at + 2);
        if (length < 2) throw Error("the file is damaged: a segment has an impossible length");
        const std::size_t next = nextMarker(jpeg, at + 2 + length);
        segments.push_back({marker, jpeg.substr(at + 4, length - 2),
                            jpeg.substr(at, marker == kStartOfScan ? next - at : 2 + length)});
        at = next;
    }
}

}  // namespace

std::vector<JpegSegment> jpegHeaderSegments(std::string_view jpeg) { return segmentsUntil(jpeg, kStartOfScan); }

std::vector<JpegSegment> jpegSegments(std::string_view jpeg) { return segmentsUntil(jpeg, kEndOfImage); }

}  // namespace warplight
