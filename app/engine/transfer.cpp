#include "app/engine/transfer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <optional>
#include <vector>

#include "app/image/bands.h"
#include "gpu/kernels/layout.h"

// An image crosses the bus in slices, through two pinned buffers: while one is on the bus, all cores copy between
// the other and the image's own pageable memory.

namespace warplight {
namespace {

constexpr std::size_t kSliceBytes = std::size_t{8} << 20U;

/// A pinned buffer on loan from the process's pool, since pinning memory takes longer than filling it.
class Staging {
public:
    explicit Staging(std::size_t bytes) {
        if (const std::scoped_lock lock(pool().mutex); !pool().idle.empty()) {
            buffer_ = std::move(pool().idle.back());
            pool().idle.pop_back();
        }
        if (buffer_.bytes() < bytes) buffer_ = gpu::PinnedBuffer(std::bit_ceil(bytes));
    }
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() {
        if (crossed_) return;  // An exception left a copy on the bus; freeing the buffer waits for it.
        const std::scoped_lock lock(pool().mutex);
        pool().idle.push_back(std::move(buffer_));
    }

    std::byte* data() const { return buffer_.data(); }

    void queueCopy(const void* source, void* target, std::size_t bytes, const gpu::Stream& stream) {
        gpu::copyBytes(source, target, bytes, stream);
        crossed_.emplace(stream);
    }

    void awaitCopy() {
        if (crossed_) crossed_->wait();
        crossed_.reset();
    }

private:
    struct Pool {
        std::mutex mutex;
        std::vector<gpu::PinnedBuffer> idle;
    };

    static Pool& pool() {
        static Pool& instance = *new Pool;  // Never destroyed: CUDA may have shut down by then.
        return instance;
    }

    gpu::PinnedBuffer buffer_;
    std::optional<gpu::Event> crossed_;
};

class Slices {
public:
    Slices(const Format& format, const gpu::Stream& stream)
        : height_(format.height),
          pitch_(gpu::pitchOf(gpu::interleaved(format))),
          rowsEach_(static_cast<int>(std::clamp<std::size_t>(kSliceBytes / pitch_, 1, format.height))),
          onDevice_(gpu::interleaved(format.withSize(format.width, rowsEach_)), stream),
          staging_{Staging(onDevice_.bytes()), Staging(count() > 1 ? onDevice_.bytes() : 0)} {}

    int count() const { return (height_ + rowsEach_ - 1) / rowsEach_; }
    cv::Range rows(int slice) const { return {slice * rowsEach_, std::min((slice + 1) * rowsEach_, height_)}; }
    std::size_t bytes(int slice) const { return pitch_ * rows(slice).size(); }
    Staging& staging(int slice) { return staging_[slice % 2]; }
    gpu::View onDevice(int slice) const { return onDevice_.view().rows(0, rows(slice).size()); }
    cv::Mat onHost(int slice, const cv::Mat& like) {
        return {rows(slice).size(), like.cols, like.type(), staging(slice).data(), pitch_};
    }

private:
    int height_;
    std::size_t pitch_;
    int rowsEach_;
    gpu::Image onDevice_;
    std::array<Staging, 2> staging_;
};

void copyOnAllCores(const cv::Mat& source, const cv::Mat& target) {
    forEachBand(formatOf(source), {}, [&](cv::Range rows) { source.rowRange(rows).copyTo(target.rowRange(rows)); });
}

}  // namespace

DeviceImage upload(const Image& image, const gpu::Stream& stream) {
    const gpu::Image planes(image.format(), stream);
    Slices slices(image.format(), stream);
    for (int slice = 0; slice < slices.count(); ++slice) {
        const cv::Range rows = slices.rows(slice);
        Staging& staging = slices.staging(slice);
        staging.awaitCopy();
        copyOnAllCores(image.pixels.rowRange(rows), slices.onHost(slice, image.pixels));
        staging.queueCopy(staging.data(), slices.onDevice(slice).data, slices.bytes(slice), stream);
        gpu::splitIntoPlanes(slices.onDevice(slice), planes.view().rows(rows.start, rows.size()), stream);
    }
    slices.staging(0).awaitCopy();
    slices.staging(1).awaitCopy();
    return {planes, image.content};
}

Image download(const DeviceImage& image, const gpu::Stream& stream) {
    Slices slices(image.format(), stream);
    const auto send = [&](int slice) {
        const cv::Range rows = slices.rows(slice);
        Staging& staging = slices.staging(slice);
        gpu::interleave(image.pixels.view().rows(rows.start, rows.size()), slices.onDevice(slice), stream);
        staging.queueCopy(slices.onDevice(slice).data, staging.data(), slices.bytes(slice), stream);
    };

    send(0);
    const cv::Mat pixels = allocatePixels(image.format());
    for (int slice = 0; slice < slices.count(); ++slice) {
        if (slice + 1 < slices.count()) send(slice + 1);
        slices.staging(slice).awaitCopy();
        copyOnAllCores(slices.onHost(slice, pixels), pixels.rowRange(slices.rows(slice)));
    }
    return {pixels, image.content};
}

}  // namespace warplight
