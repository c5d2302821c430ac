#include <algorithm>
#include <cstdlib>

#include <opencv2/core.hpp>

#include "app/files/bytes.h"
#include "app/files/deflate.h"
#include "app/files/encode/encoders.h"
#include "app/files/png_chunks.h"
#include "app/files/png_paeth.h"

namespace warplight::encode {
namespace {

/// A row's big-endian bytes, after one pixel of zeros.
class PaddedRow {
public:
    explicit PaddedRow(const cv::Mat& pixels) : pixels_(&pixels), bytes_(pixels.elemSize() * (pixels.cols + 1)) {}

    void load(int y) {
        std::uint8_t* target = &bytes_[pixels_->elemSize()];
        const qsizetype samples = static_cast<qsizetype>(pixels_->cols) * pixels_->channels();
        if (pixels_->depth() == CV_8U) {
            std::copy_n(pixels_->ptr(y), samples, target);
        } else {
            qToBigEndian<std::uint16_t>(pixels_->ptr(y), samples, target);
        }
    }
    const std::uint8_t* data() const { return bytes_.data(); }

private:
    const cv::Mat* pixels_;
    std::vector<std::uint8_t> bytes_;
};

void filterRows(const cv::Mat& pixels, cv::Range rows, cv::Mat& filtered) {
    const std::size_t step = pixels.elemSize();
    const std::size_t length = step * pixels.cols;
    PaddedRow row(pixels);
    PaddedRow previous(pixels);
    if (rows.start > 0) previous.load(rows.start - 1);
    for (int y = rows.start; y < rows.end; ++y, std::swap(row, previous)) {
        row.load(y);
        const std::uint8_t* here = row.data();
        const std::uint8_t* above = previous.data();
        std::uint8_t* target = filtered.ptr(y);
        *target++ = kPaethFilter;
        for (std::size_t x = 0; x < length; ++x) target[x] = here[x + step] - paeth(here[x], above[x + step], above[x]);
    }
}

}  // namespace

void png(const Call& call) {
    const auto& [image, metadata] = call.pages.front();
    const Format format = image.format();
    cv::Mat filtered = allocatePixels({1 + static_cast<int>(image.pixels.elemSize()) * format.width, format.height});
    forEachBand(format, {call.job.stop}, [&](cv::Range rows) { filterRows(image.pixels, rows, filtered); });
    const QByteArray stream = deflated(bytesOf(filtered));

    constexpr std::size_t kChunkBytes = std::size_t{1} << 20U;
    call.file.write(pngHead({format, metadata}));
    for (std::string_view rest = stream; !rest.empty(); rest.remove_prefix(std::min(kChunkBytes, rest.size())))
        call.file.write(pngChunk("IDAT", rest.substr(0, kChunkBytes)));
    call.file.write(pngChunk("IEND", {}));
    call.job.report(1);
}

}  // namespace warplight::encode
