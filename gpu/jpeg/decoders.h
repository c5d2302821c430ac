#pragma once

#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>

#include "gpu/jpeg/library.h"
#include "gpu/jpeg/pool.h"
#include "gpu/jpeg/well_formed.h"

namespace warplight::gpu {

/// For any card: the multiprocessors decode the Huffman codes.
class HuffmanDecoder {
public:
    explicit HuffmanDecoder(JpegLibrary& library);

    void decode(const WellFormedJpeg& jpeg, View target);

private:
    nvjpegHandle_t library_;
    Stream stream_;
    Owned<nvjpegJpegDecoder_t, nvjpegDecoderDestroy> decoder_;
    Owned<nvjpegBufferPinned_t, nvjpegBufferPinnedDestroy> pinned_;
    Owned<nvjpegBufferDevice_t, nvjpegBufferDeviceDestroy> scratch_;
    Owned<nvjpegJpegState_t, nvjpegJpegStateDestroy> state_;
    Owned<nvjpegJpegStream_t, nvjpegJpegStreamDestroy> parsed_;
    Owned<nvjpegDecodeParams_t, nvjpegDecodeParamsDestroy> parameters_;
};

/// The card's JPEG engines share out the files of one call. So each caller joins a queue, and whoever finds a decoder
/// free takes the others along.
class HardwareQueue {
public:
    explicit HardwareQueue(JpegLibrary& library);
    ~HardwareQueue();

    bool takes(const WellFormedJpeg& jpeg) const;
    void decode(const WellFormedJpeg& jpeg, View target);
    void shrink();

private:
    struct Order {
        const WellFormedJpeg& jpeg;
        View target;
        bool taken = false;
        bool done = false;
        std::exception_ptr failure;
    };
    class Decoder;

    std::vector<Order*> takeWith(Order& own);

    JpegLibrary& library_;
    Pool<Decoder> decoders_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::list<Order*> waiting_;
    int busyDecoders_ = 0;
};

}  // namespace warplight::gpu
