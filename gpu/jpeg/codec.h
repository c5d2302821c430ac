#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "gpu/jpeg/well_formed.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

enum class JpegDecoder : std::uint8_t { Hardware, GpuHuffman };

struct DecodedJpeg {
    Image pixels;  ///< As stored, whatever orientation the file declares.
    JpegDecoder decoder;
};

struct JpegEncoding {
    int quality = 0;
    bool halvesChroma = true;  ///< 4:2:0, or else 4:4:4.
};

/// nvJPEG on one device. It is fastest with a dozen threads calling at once. A call sleeps until its work is done, and
/// throws Error or OutOfMemory.
class JpegCodec {
public:
    explicit JpegCodec(const Device& device);
    ~JpegCodec();

    /// On the card's JPEG engines, if it has any that take this file and `preferred` allows it.
    DecodedJpeg decode(const WellFormedJpeg& jpeg, const Stream& stream, JpegDecoder preferred = JpegDecoder::Hardware);

    /// Of 8-bit grey or RGB pixels that are ready.
    std::string encode(ConstView pixels, const JpegEncoding& encoding);

    /// Frees the scratch memory that earlier calls have left.
    void shrink();

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

/// Like Stream::wait, but leaves the core to another thread meanwhile.
void sleepUntilDone(const Stream& stream);

}  // namespace warplight::gpu
