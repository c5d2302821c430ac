#include "gpu/jpeg/codec.h"

#include <utility>

#include "gpu/jpeg/library.h"
#include "gpu/runtime/check.h"

namespace warplight::gpu {
namespace {

using Bytes = std::span<const std::uint8_t>;
using State = Owned<nvjpegJpegState_t, nvjpegJpegStateDestroy>;
using Parsed = Owned<nvjpegJpegStream_t, nvjpegJpegStreamDestroy>;

nvjpegImage_t planesOf(ConstView view) {
    nvjpegImage_t image{};
    for (int channel = 0; channel < view.format.channels; ++channel) {
        image.channel[channel] = reinterpret_cast<unsigned char*>(const_cast<std::byte*>(view.planes(channel, 1).data));
        image.pitch[channel] = view.pitch;
    }
    return image;
}

nvjpegOutputFormat_t outputFor(const Format& format) {
    return format.channels == 1 ? NVJPEG_OUTPUT_Y : NVJPEG_OUTPUT_RGB;
}

}  // namespace

class JpegCodec::HardwareDecoder {
public:
    explicit HardwareDecoder(const JpegLibrary& library) : library_(library.handle()) {
        check(nvjpegJpegStateCreate(library_, state_.address()), kActivity);
        check(nvjpegJpegStreamCreate(library_, parsed_.address()), kActivity);
    }

    bool takes(Bytes jpeg) {
        int unsupported = 1;
        check(nvjpegJpegStreamParseHeader(library_, jpeg.data(), jpeg.size(), parsed_), kActivity);
        check(nvjpegDecodeBatchedSupported(library_, parsed_, &unsupported), kActivity);
        return unsupported == 0;
    }

    void queue(Bytes jpeg, View target, const Stream& stream) {
        if (std::exchange(channels_, target.format.channels) != target.format.channels)
            check(nvjpegDecodeBatchedInitialize(library_, state_, 1, 1, outputFor(target.format)), kActivity);
        const unsigned char* data = jpeg.data();
        const std::size_t size = jpeg.size();
        nvjpegImage_t planes = planesOf(target);
        check(nvjpegDecodeBatched(library_, state_, &data, &size, &planes, stream.handle()), kActivity);
    }

private:
    static constexpr const char* kActivity = "the hardware decoder";

    nvjpegHandle_t library_;
    State state_;
    Parsed parsed_;
    int channels_ = 0;
};

class JpegCodec::HuffmanDecoder {
public:
    explicit HuffmanDecoder(JpegLibrary& library) : library_(library.handle()) {
        check(nvjpegDecoderCreate(library_, NVJPEG_BACKEND_GPU_HYBRID, decoder_.address()), kActivity);
        check(nvjpegDecoderStateCreate(library_, decoder_, state_.address()), kActivity);
        check(nvjpegBufferPinnedCreateV2(library_, library.pinnedAllocator(), pinned_.address()), kActivity);
        check(nvjpegBufferDeviceCreateV2(library_, library.deviceAllocator(), scratch_.address()), kActivity);
        check(nvjpegStateAttachPinnedBuffer(state_, pinned_), kActivity);
        check(nvjpegStateAttachDeviceBuffer(state_, scratch_), kActivity);
        check(nvjpegJpegStreamCreate(library_, parsed_.address()), kActivity);
        check(nvjpegDecodeParamsCreate(library_, parameters_.address()), kActivity);
    }

    void queue(Bytes jpeg, View target, const Stream& stream) {
        nvjpegImage_t planes = planesOf(target);
        check(nvjpegDecodeParamsSetOutputFormat(parameters_, outputFor(target.format)), kActivity);
        check(nvjpegJpegStreamParse(library_, jpeg.data(), jpeg.size(), 0, 0, parsed_), kActivity);
        check(nvjpegDecodeJpegHost(library_, decoder_, state_, parameters_, parsed_), kActivity);
        check(nvjpegDecodeJpegTransferToDevice(library_, decoder_, state_, parsed_, stream.handle()), kActivity);
        check(nvjpegDecodeJpegDevice(library_, decoder_, state_, &planes, stream.handle()), kActivity);
    }

private:
    static constexpr const char* kActivity = "the decoder";

    nvjpegHandle_t library_;
    Owned<nvjpegJpegDecoder_t, nvjpegDecoderDestroy> decoder_;
    Owned<nvjpegBufferPinned_t, nvjpegBufferPinnedDestroy> pinned_;
    Owned<nvjpegBufferDevice_t, nvjpegBufferDeviceDestroy> scratch_;
    State state_;
    Parsed parsed_;
    Owned<nvjpegDecodeParams_t, nvjpegDecodeParamsDestroy> parameters_;
};

class JpegCodec::Encoder {
public:
    Encoder(const JpegLibrary& library, const Stream& stream) : library_(library.handle()), stream_(stream.handle()) {
        check(nvjpegEncoderStateCreate(library_, state_.address(), stream_), kActivity);
        check(nvjpegEncoderParamsCreate(library_, parameters_.address(), stream_), kActivity);
    }

    void queue(ConstView pixels, const JpegEncoding& encoding) {
        const auto [width, height, channels, sample] = pixels.format;
        const nvjpegChromaSubsampling_t chroma = channels == 1           ? NVJPEG_CSS_GRAY
                                                 : encoding.halvesChroma ? NVJPEG_CSS_420
                                                                         : NVJPEG_CSS_444;
        if (std::exchange(quality_, encoding.quality) != encoding.quality)
            check(nvjpegEncoderParamsSetQuality(parameters_, quality_, stream_), kActivity);
        if (std::exchange(chroma_, chroma) != chroma)
            check(nvjpegEncoderParamsSetSamplingFactors(parameters_, chroma_, stream_), kActivity);

        const nvjpegImage_t planes = planesOf(pixels);
        check(channels == 1
                  ? nvjpegEncodeYUV(library_, state_, parameters_, &planes, chroma, width, height, stream_)
                  : nvjpegEncodeImage(library_, state_, parameters_, &planes, NVJPEG_INPUT_RGB, width, height, stream_),
              kActivity);
    }

    std::string retrieve() {
        std::size_t size = 0;
        check(nvjpegEncodeRetrieveBitstream(library_, state_, nullptr, &size, stream_), kActivity);
        std::string jpeg(size, '\0');
        auto* bytes = reinterpret_cast<unsigned char*>(jpeg.data());
        check(nvjpegEncodeRetrieveBitstream(library_, state_, bytes, &size, stream_), kActivity);
        check(cudaStreamSynchronize(stream_), kActivity);
        return jpeg;
    }

private:
    static constexpr const char* kActivity = "the encoder";

    nvjpegHandle_t library_;
    cudaStream_t stream_;
    Owned<nvjpegEncoderState_t, nvjpegEncoderStateDestroy> state_;
    Owned<nvjpegEncoderParams_t, nvjpegEncoderParamsDestroy> parameters_;
    int quality_ = 0;
    nvjpegChromaSubsampling_t chroma_ = NVJPEG_CSS_UNKNOWN;
};

std::shared_ptr<JpegLibrary> openJpegLibrary(const Device& device) { return std::make_shared<JpegLibrary>(device); }

JpegCodec::JpegCodec(std::shared_ptr<JpegLibrary> library) : library_(std::move(library)), stream_(library_->device()) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming), "creating an event");
    done_.reset(event, cudaEventDestroy);
}

JpegCodec::~JpegCodec() { cudaStreamSynchronize(stream_.handle()); }

void JpegCodec::sleepUntilDone() const {
    check(cudaEventRecord(done_.get(), stream_.handle()), "recording an event");
    check(cudaEventSynchronize(done_.get()), "queued work");
}

DecodedJpeg JpegCodec::decode(const WellFormedJpeg& jpeg, JpegDecoder preferred) {
    DecodedJpeg decoded{Image(jpeg.format(), stream_), JpegDecoder::GpuHuffman};
    if (preferred == JpegDecoder::Hardware && library_->hasHardwareDecoder()) {
        if (!hardwareDecoder_) hardwareDecoder_ = std::make_unique<HardwareDecoder>(*library_);
        if (hardwareDecoder_->takes(jpeg.bytes())) decoded.decoder = JpegDecoder::Hardware;
    }
    if (decoded.decoder == JpegDecoder::Hardware) {
        hardwareDecoder_->queue(jpeg.bytes(), decoded.pixels.view(), stream_);
    } else {
        if (!huffmanDecoder_) huffmanDecoder_ = std::make_unique<HuffmanDecoder>(*library_);
        huffmanDecoder_->queue(jpeg.bytes(), decoded.pixels.view(), stream_);
    }
    sleepUntilDone();
    return decoded;
}

std::string JpegCodec::encode(ConstView pixels, const JpegEncoding& encoding) {
    stream_.handle();
    if (!encoder_) encoder_ = std::make_unique<Encoder>(*library_, stream_);
    encoder_->queue(pixels, encoding);
    sleepUntilDone();
    return encoder_->retrieve();
}

}  // namespace warplight::gpu
