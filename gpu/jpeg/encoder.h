#pragma once

#include <string>

#include "gpu/jpeg/codec.h"
#include "gpu/jpeg/library.h"

namespace warplight::gpu {

class Encoder {
public:
    explicit Encoder(const JpegLibrary& library);

    std::string encode(ConstView pixels, const JpegEncoding& encoding);

private:
    std::string retrieve();

    nvjpegHandle_t library_;
    Stream stream_;
    Owned<nvjpegEncoderState_t, nvjpegEncoderStateDestroy> state_;
    Owned<nvjpegEncoderParams_t, nvjpegEncoderParamsDestroy> parameters_;
    int quality_ = 0;
    nvjpegChromaSubsampling_t chroma_ = NVJPEG_CSS_UNKNOWN;
};

}  // namespace warplight::gpu
