#include "gpu/jpeg/encoder.h"

#include <utility>

namespace warplight::gpu {
namespace {

constexpr const char* kEncoding = "encoding";

}  // namespace

Encoder::Encoder(const JpegLibrary& library) : library_(library.handle()), stream_(library.device()) {
    check(nvjpegEncoderStateCreate(library_, state_.address(), stream_.handle()), kEncoding);
    check(nvjpegEncoderParamsCreate(library_, parameters_.address(), stream_.handle()), kEncoding);
}

std::string Encoder::encode(ConstView pixels, const JpegEncoding& encoding) {
    cudaStream_t stream = stream_.handle();
    const auto [width, height, channels, sample] = pixels.format;
    const bool grey = channels == 1;
    const auto chroma = grey ? NVJPEG_CSS_GRAY : encoding.halvesChroma ? NVJPEG_CSS_420 : NVJPEG_CSS_444;
    if (std::exchange(quality_, encoding.quality) != encoding.quality)
        check(nvjpegEncoderParamsSetQuality(parameters_, quality_, stream), kEncoding);
    if (std::exchange(chroma_, chroma) != chroma)
        check(nvjpegEncoderParamsSetSamplingFactors(parameters_, chroma_, stream), kEncoding);

    const nvjpegImage_t planes = planesOf(pixels);
    finish(grey ? nvjpegEncodeYUV(library_, state_, parameters_, &planes, chroma, width, height, stream)
                : nvjpegEncodeImage(library_, state_, parameters_, &planes, NVJPEG_INPUT_RGB, width, height, stream),
           kEncoding, stream_);
    return retrieve();
}

std::string Encoder::retrieve() {
    std::size_t size = 0;
    check(nvjpegEncodeRetrieveBitstream(library_, state_, nullptr, &size, stream_.handle()), kEncoding);
    std::string jpeg(size, '\0');
    auto* bytes = reinterpret_cast<unsigned char*>(jpeg.data());
    check(nvjpegEncodeRetrieveBitstream(library_, state_, bytes, &size, stream_.handle()), kEncoding);
    stream_.wait();
    return jpeg;
}

}  // namespace warplight::gpu
