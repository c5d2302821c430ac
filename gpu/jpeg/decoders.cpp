#include "gpu/jpeg/decoders.h"

#include <utility>

namespace warplight::gpu {
namespace {

constexpr const char* kDecoding = "decoding";

/// While the engines work on one's files, the other's are copied and parsed.
constexpr int kHardwareDecoders = 2;
constexpr std::size_t kMostFilesInACall = 7;

nvjpegOutputFormat_t outputFor(const Format& format) {
    return format.channels == 1 ? NVJPEG_OUTPUT_Y : NVJPEG_OUTPUT_RGB;
}

}  // namespace

HuffmanDecoder::HuffmanDecoder(JpegLibrary& library) : library_(library.handle()), stream_(library.device()) {
    check(nvjpegDecoderCreate(library_, NVJPEG_BACKEND_GPU_HYBRID, decoder_.address()), kDecoding);
    check(nvjpegDecoderStateCreate(library_, decoder_, state_.address()), kDecoding);
    check(nvjpegBufferPinnedCreateV2(library_, library.pinnedAllocator(), pinned_.address()), kDecoding);
    check(nvjpegBufferDeviceCreateV2(library_, library.deviceAllocator(), scratch_.address()), kDecoding);
    check(nvjpegStateAttachPinnedBuffer(state_, pinned_), kDecoding);
    check(nvjpegStateAttachDeviceBuffer(state_, scratch_), kDecoding);
    check(nvjpegJpegStreamCreate(library_, parsed_.address()), kDecoding);
    check(nvjpegDecodeParamsCreate(library_, parameters_.address()), kDecoding);
}

void HuffmanDecoder::decode(const WellFormedJpeg& jpeg, View target) {
    cudaStream_t stream = stream_.handle();
    nvjpegImage_t planes = planesOf(target);
    check(nvjpegDecodeParamsSetOutputFormat(parameters_, outputFor(target.format)), kDecoding);
    check(nvjpegJpegStreamParse(library_, jpeg.bytes().data(), jpeg.bytes().size(), 0, 0, parsed_), kDecoding);
    check(nvjpegDecodeJpegHost(library_, decoder_, state_, parameters_, parsed_), kDecoding);
    check(nvjpegDecodeJpegTransferToDevice(library_, decoder_, state_, parsed_, stream), kDecoding);
    finish(nvjpegDecodeJpegDevice(library_, decoder_, state_, &planes, stream), kDecoding, stream_);
}

class HardwareQueue::Decoder {
public:
    explicit Decoder(const JpegLibrary& library) : library_(library.handle()), stream_(library.device()) {
        check(nvjpegJpegStateCreate(library_, state_.address()), kDecoding);
    }

    void decode(const std::vector<Order*>& orders) {
        std::vector<const unsigned char*> files;
        std::vector<std::size_t> sizes;
        std::vector<nvjpegImage_t> targets;
        for (const Order* order : orders) {
            files.push_back(order->jpeg.bytes().data());
            sizes.push_back(order->jpeg.bytes().size());
            targets.push_back(planesOf(order->target));
        }
        cudaStream_t stream = stream_.handle();
        const std::pair shape(static_cast<int>(orders.size()), outputFor(orders.front()->target.format));
        if (std::exchange(shape_, shape) != shape)
            check(nvjpegDecodeBatchedInitialize(library_, state_, shape.first, 1, shape.second), kDecoding);
        finish(nvjpegDecodeBatched(library_, state_, files.data(), sizes.data(), targets.data(), stream), kDecoding,
               stream_);
    }

private:
    nvjpegHandle_t library_;
    Stream stream_;
    Owned<nvjpegJpegState_t, nvjpegJpegStateDestroy> state_;
    std::pair<int, nvjpegOutputFormat_t> shape_;
};

HardwareQueue::HardwareQueue(JpegLibrary& library) : library_(library), decoders_(library, kHardwareDecoders) {}

HardwareQueue::~HardwareQueue() = default;

bool HardwareQueue::takes(const WellFormedJpeg& jpeg) const {
    if (!library_.hasHardwareDecoder()) return false;
    Owned<nvjpegJpegStream_t, nvjpegJpegStreamDestroy> parsed;
    int unsupported = 1;
    check(nvjpegJpegStreamCreate(library_.handle(), parsed.address()), kDecoding);
    check(nvjpegJpegStreamParseHeader(library_.handle(), jpeg.bytes().data(), jpeg.bytes().size(), parsed), kDecoding);
    check(nvjpegDecodeBatchedSupported(library_.handle(), parsed, &unsupported), kDecoding);
    return unsupported == 0;
}

void HardwareQueue::decode(const WellFormedJpeg& jpeg, View target) {
    Order own{jpeg, target};
    std::unique_lock lock(mutex_);
    waiting_.push_back(&own);
    changed_.wait(lock, [&] { return own.done || (!own.taken && busyDecoders_ < kHardwareDecoders); });
    if (!own.done) {
        const std::vector<Order*> orders = takeWith(own);
        ++busyDecoders_;
        lock.unlock();
        std::exception_ptr failure;
        try {
            decoders_.with([&](Decoder& decoder) { decoder.decode(orders); });
        } catch (...) {
            failure = std::current_exception();
        }
        lock.lock();
        --busyDecoders_;
        for (Order* order : orders) {
            order->done = true;
            order->failure = failure;
        }
        changed_.notify_all();
    }
    if (own.failure) std::rethrow_exception(own.failure);
}

std::vector<HardwareQueue::Order*> HardwareQueue::takeWith(Order& own) {
    std::vector<Order*> orders = {&own};
    for (Order* other : waiting_) {
        const bool alike = other->target.format.channels == own.target.format.channels;
        if (other != &own && alike && orders.size() < kMostFilesInACall) orders.push_back(other);
    }
    for (Order* order : orders) order->taken = true;
    waiting_.remove_if([](const Order* order) { return order->taken; });
    return orders;
}

void HardwareQueue::shrink() { decoders_.shrink(); }

}  // namespace warplight::gpu
