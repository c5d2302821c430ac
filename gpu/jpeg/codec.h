#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "gpu/jpeg/well_formed.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

class JpegLibrary;

/// For all the codecs of one device. Throws Error.
std::shared_ptr<JpegLibrary> openJpegLibrary(const Device& device);

enum class JpegDecoder : std::uint8_t { Hardware, GpuHuffman };

struct DecodedJpeg {
    Image pixels;  ///< As stored, whatever orientation the file declares.
    JpegDecoder decoder;
};

struct JpegEncoding {
    int quality = 0;
    bool halvesChroma = true;  ///< 4:2:0, or else 4:4:4.
};

/// A stream with nvJPEG's states and scratch memory, for one thread at a time. The calls return when their work is
/// done, and sleep meanwhile. They throw Error or OutOfMemory, after which the codec is of no more use.
class JpegCodec {
public:
    explicit JpegCodec(std::shared_ptr<JpegLibrary> library);
    ~JpegCodec();

    const Stream& stream() const { return stream_; }
    /// Like Stream::wait, but leaves the core to another thread.
    void sleepUntilDone() const;

    /// On the card's JPEG engines, if it has any that take this stream and `preferred` allows it.
    DecodedJpeg decode(const WellFormedJpeg& jpeg, JpegDecoder preferred = JpegDecoder::Hardware);

    /// Of 8-bit grey or RGB.
    std::string encode(ConstView pixels, const JpegEncoding& encoding);

private:
    class HardwareDecoder;
    class HuffmanDecoder;
    class Encoder;

    std::shared_ptr<JpegLibrary> library_;
    Stream stream_;
    std::shared_ptr<CUevent_st> done_;
    std::unique_ptr<HardwareDecoder> hardwareDecoder_;
    std::unique_ptr<HuffmanDecoder> huffmanDecoder_;
    std::unique_ptr<Encoder> encoder_;
};

}  // namespace warplight::gpu
