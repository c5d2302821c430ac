#include "gpu/jpeg/codec.h"

#include <map>

#include "gpu/jpeg/decoders.h"
#include "gpu/jpeg/encoder.h"
#include "gpu/jpeg/pool.h"
#include "gpu/runtime/check.h"

namespace warplight::gpu {
namespace {

// As many as keep the device busy. Each costs start-up time and scratch memory.
constexpr int kEncoders = 6;
constexpr int kHuffmanDecoders = 12;

/// One for each thread and device. Creating or destroying an event waits until no other thread is in the driver.
cudaEvent_t sleepingEvent(const Device& device) {
    thread_local std::map<int, std::shared_ptr<CUevent_st>> events;
    std::shared_ptr<CUevent_st>& kept = events[device.index];
    if (!kept) {
        cudaEvent_t event = nullptr;
        check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming), "creating an event");
        kept.reset(event, cudaEventDestroy);
    }
    return kept.get();
}

}  // namespace

struct JpegCodec::Parts {
    explicit Parts(const Device& device) : library(device) {}

    JpegLibrary library;
    HardwareQueue hardware{library};
    Pool<HuffmanDecoder> huffmanDecoders{library, kHuffmanDecoders};
    Pool<Encoder> encoders{library, kEncoders};
};

JpegCodec::JpegCodec(const Device& device) : parts_(std::make_unique<Parts>(device)) {}

JpegCodec::~JpegCodec() = default;

DecodedJpeg JpegCodec::decode(const WellFormedJpeg& jpeg, const Stream& stream, JpegDecoder preferred) {
    const Image pixels(jpeg.format(), stream);
    stream.wait();  // Now any stream may use them.
    if (preferred == JpegDecoder::Hardware && parts_->hardware.takes(jpeg)) {
        parts_->hardware.decode(jpeg, pixels.view());
        return {pixels, JpegDecoder::Hardware};
    }
    parts_->huffmanDecoders.with([&](HuffmanDecoder& decoder) { decoder.decode(jpeg, pixels.view()); });
    return {pixels, JpegDecoder::GpuHuffman};
}

std::string JpegCodec::encode(ConstView pixels, const JpegEncoding& encoding) {
    std::string jpeg;
    parts_->encoders.with([&](Encoder& encoder) { jpeg = encoder.encode(pixels, encoding); });
    return jpeg;
}

void JpegCodec::shrink() {
    parts_->hardware.shrink();
    parts_->huffmanDecoders.shrink();
    parts_->encoders.shrink();
}

void sleepUntilDone(const Stream& stream) {
    cudaStream_t queue = stream.handle();
    cudaEvent_t event = sleepingEvent(stream.device());
    check(cudaEventRecord(event, queue), "recording an event");
    check(cudaEventSynchronize(event), "queued work");
}

}  // namespace warplight::gpu
