#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gpu/runtime/format.h"

namespace warplight::gpu {

/// The only kind of stream that nvJPEG gets to see, since it may crash or hang on a malformed one, and fills in a
/// truncated one without a word: grey or YCbCr, 8 bits, one baseline scan, every Huffman code of it checked.
class WellFormedJpeg {
public:
    /// Nothing for a damaged file, and for a sound one of another kind.
    static std::optional<WellFormedJpeg> from(std::span<const std::uint8_t> file);

    const Format& format() const { return format_; }
    /// Tables, frame and scan, without the file's metadata and whatever followed its end.
    std::span<const std::uint8_t> bytes() const { return bytes_; }

private:
    WellFormedJpeg(const Format& format, std::vector<std::uint8_t> bytes) : format_(format), bytes_(std::move(bytes)) {}

    Format format_;
    std::vector<std::uint8_t> bytes_;
};

}  // namespace warplight::gpu
