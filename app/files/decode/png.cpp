#include <algorithm>
#include <cstdlib>

#include "app/files/bytes.h"
#include "app/files/decode/vips_pages.h"
#include "app/files/deflate.h"
#include "app/files/png_chunks.h"
#include "app/files/png_paeth.h"

// Most of a PNG's time goes to inflating it, which ISA-L does three times as fast as the zlib behind libvips. So
// libvips gets only the files whose rows are not the pixels themselves: palettes, packed bits and interlacing.

namespace warplight::decode {
namespace {

/// Adds `predict(left, above, corner)` to each byte. `kStep` is the size of a pixel, whose bytes stay in registers.
template <int kStep, class Predict>
void addPrediction(std::span<std::uint8_t> row, const std::uint8_t* above, Predict predict) {
    std::uint8_t left[kStep] = {};
    std::uint8_t corner[kStep] = {};
    for (std::size_t x = 0; x < row.size(); x += kStep) {
        for (int i = 0; i < kStep; ++i) {
            const std::uint8_t up = above[x + i];
            row[x + i] = left[i] = row[x + i] + predict(left[i], up, corner[i]);
            corner[i] = up;
        }
    }
}

template <int kStep>
void unfilter(int filter, std::span<std::uint8_t> row, const std::uint8_t* above) {
    switch (filter) {
        case 0:
            return;
        case 1:
            return addPrediction<kStep>(row, above, [](int left, int, int) { return left; });
        case 2:
            return addPrediction<1>(row, above, [](int, int up, int) { return up; });
        case 3:
            return addPrediction<kStep>(row, above, [](int left, int up, int) { return (left + up) / 2; });
        case kPaethFilter:
            return addPrediction<kStep>(row, above,
                                        [](int left, int up, int corner) { return paeth(left, up, corner); });
        default:
            throwDamaged("a row has an unknown filter");
    }
}

template <class T, int kChannels>
void readRows(Inflater& stream, cv::Mat& pixels, const Job& job) {
    constexpr int kRowsAtOnce = 32;
    const std::size_t length = pixels.cols * pixels.elemSize();
    cv::Mat1b rows(std::min(kRowsAtOnce, pixels.rows), static_cast<int>(1 + length));
    std::vector<std::uint8_t> last(length);
    for (int top = 0; top < pixels.rows; top += kRowsAtOnce) {
        job.throwIfStopped();
        const int count = std::min(kRowsAtOnce, pixels.rows - top);
        if (stream.read({rows.data, count * rows.step}) < count * rows.step) throwDamaged("its pixels end early");
        for (int y = 0; y < count; ++y) {
            unfilter<sizeof(T) * kChannels>(rows(y, 0), {&rows(y, 1), length}, y == 0 ? last.data() : &rows(y - 1, 1));
            qFromBigEndian<T>(&rows(y, 1), length / sizeof(T), pixels.ptr(top + y));
        }
        std::copy_n(&rows(count - 1, 1), length, last.begin());
        job.report(1. * (top + count) / pixels.rows);
    }
    stream.read(last);  // Which reaches the checksum.
}

cv::Mat plainPixels(std::string_view png, const Format& format, const Job& job) {
    Inflater stream(pngPixelChunks(png));
    cv::Mat pixels = allocatePixels(format);
    withChannelCount(format.channels, [&](auto channels) {
        if (format.sample == Sample::U8) return readRows<std::uint8_t, channels()>(stream, pixels, job);
        return readRows<std::uint16_t, channels()>(stream, pixels, job);
    });
    return pixels;
}

}  // namespace

StoredPages png(std::string_view bytes) {
    const PngHeader header = readPngHeader(bytes);
    const auto pixels = [bytes, format = header.stored, plain = header.plain](const Job& job) {
        if (plain) return plainPixels(bytes, format, job);
        return pageOf(load("pngload", bytes, vips::VImage::option()->set("unlimited", true)), {}).pixels(job);
    };
    return {{{header.stored, header.metadata}, header.orientation, pixels}};
}

}  // namespace warplight::decode
