#include "app/files/decode/tiff_unpacking.h"

#include <algorithm>
#include <cstring>

#include <opencv2/core.hpp>
#include <tiffio.h>

#include "app/error.h"
#include "app/files/decode/tiff_blocks.h"
#include "gpu/kernels/arithmetic.h"

namespace warplight::decode {
namespace {

using namespace warplight::tiff;

int integerOf(const Fields& fields, Tag tag, int ifAbsent) {
    return static_cast<int>(std::min<double>(numberOf(fields, tag, ifAbsent), INT_MAX));
}

struct Storage {
    explicit Storage(const Fields& fields)
        : bits(integerOf(fields, Tag::BitsPerSample, 1)),
          format{integerOf(fields, Tag::Width, 0), integerOf(fields, Tag::Height, 0),
                 integerOf(fields, Tag::SamplesPerPixel, 1),
                 bits <= 8    ? Sample::U8
                 : bits <= 16 ? Sample::U16
                              : Sample::F32},
          associated(format.hasAlpha() && numberOf(fields, Tag::ExtraSamples) == EXTRASAMPLE_ASSOCALPHA),
          tiled(fields.contains(Tag::TileWidth)),
          planes(integerOf(fields, Tag::PlanarConfiguration, 1) == PLANARCONFIG_SEPARATE ? format.channels : 1),
          block(integerOf(fields, Tag::TileWidth, format.width),
                tiled ? integerOf(fields, Tag::TileLength, 0)
                      : std::min(integerOf(fields, Tag::RowsPerStrip, INT_MAX), format.height)) {}

    int bits;
    Format format;
    bool associated;  ///< The colours have been multiplied by alpha.
    bool tiled;
    int planes;
    cv::Size block;  ///< A tile or a strip.
};

/// Whole bytes are in the machine's order by now; packed samples have their highest bit first.
template <class T>
T sampleAt(const std::uint8_t* row, std::size_t index, int bits) {
    const auto as = [&]<class Stored>(Stored value) {
        std::memcpy(&value, row + index * sizeof value, sizeof value);
        return static_cast<T>(value);
    };
    if (bits == 64) return as(double{});
    if (bits == 8 * sizeof(T)) return as(T{});
    const std::size_t bit = index * bits;
    const unsigned window = row[bit / 8] << 16U | row[bit / 8 + 1] << 8U | row[bit / 8 + 2];
    return static_cast<T>(window >> (24 - bit % 8 - bits) & ((1U << bits) - 1));
}

void unpackBlock(const std::uint8_t* block, std::size_t rowBytes, const Storage& storage, int plane, cv::Mat target) {
    withSampleType(storage.format.sample, [&]<class T>(T) {
        const int samples = target.cols * target.channels() / storage.planes;
        for (int y = 0; y < target.rows; ++y)
            for (int index = 0; index < samples; ++index)
                target.ptr<T>(y)[index * storage.planes + plane] =
                    sampleAt<T>(block + y * rowBytes, index, storage.bits);
    });
}

void divideByAlpha(cv::Mat& pixels) {
    const Format format = formatOf(pixels);
    const int colours = format.colourChannels();
    withSampleType(format.sample, [&]<class T>(T) {
        for (int y = 0; y < format.height; ++y) {
            T* pixel = pixels.ptr<T>(y);
            for (int x = 0; x < format.width; ++x, pixel += format.channels) {
                const float factor = pixel[colours] > 0 ? fullScale(format.sample) / pixel[colours] : 0;
                for (int c = 0; c < colours; ++c) pixel[c] = toSample<T>(pixel[c] * factor);
            }
        }
    });
}

cv::Mat pixelsOf(TiffBlocks blocks, const Storage& storage, const Job& job) {
    constexpr std::size_t kSpare = 2;  // A packed sample is read through a window of three bytes.
    const std::size_t samplesInRow = std::size_t{1} * storage.block.width * storage.format.channels / storage.planes;
    const std::size_t rowBytes = (samplesInRow * storage.bits + 7) / 8;
    const bool inPlace = !storage.tiled && storage.planes == 1 && storage.bits == 8 * bytesOf(storage.format.sample);
    std::vector<std::uint8_t> block(inPlace ? 0 : rowBytes * storage.block.height + kSpare);
    cv::Mat pixels = allocatePixels(storage.format);
    std::uint32_t index = 0;
    for (int plane = 0; plane < storage.planes; ++plane) {
        for (int y = 0; y < pixels.rows; y += storage.block.height) {
            for (int x = 0; x < pixels.cols; x += storage.block.width) {
                job.throwIfStopped();
                const cv::Mat part = pixels(cv::Rect({x, y}, storage.block) & cv::Rect({}, pixels.size()));
                if (inPlace) {
                    blocks.read(index++, {part.data, rowBytes * part.rows});
                } else {
                    blocks.read(index++, {block.data(), rowBytes * (storage.tiled ? storage.block.height : part.rows)});
                    unpackBlock(block.data(), rowBytes, storage, plane, part);
                }
            }
            job.report((plane + 1. * y / pixels.rows) / storage.planes);
        }
    }
    if (storage.bits < 8) pixels *= 255. / ((1U << storage.bits) - 1);
    if (storage.associated) divideByAlpha(pixels);
    return pixels;
}

bool isPlain(const Fields& fields) {
    const Storage storage(fields);
    const auto value = [&](Tag tag) { return integerOf(fields, tag, 1); };
    const bool floats = value(Tag::SampleFormat) == SAMPLEFORMAT_IEEEFP && (storage.bits == 32 || storage.bits == 64);
    const bool integers = value(Tag::SampleFormat) == SAMPLEFORMAT_UINT && storage.bits > 0 && storage.bits <= 16;
    const bool packedAlpha = storage.bits % 8 != 0 && storage.format.hasAlpha();
    return (floats || integers) && !packedAlpha && storage.format.channels > 0 && storage.format.channels <= 4 &&
           (value(Tag::Photometric) == PHOTOMETRIC_MINISBLACK || value(Tag::Photometric) == PHOTOMETRIC_RGB) &&
           value(Tag::Compression) != COMPRESSION_JPEG && value(Tag::Compression) != COMPRESSION_OJPEG;
}

}  // namespace

bool suitsLibvips(const Fields& fields) {
    const Storage storage(fields);
    const int kind = integerOf(fields, Tag::Photometric, PHOTOMETRIC_MINISBLACK);
    const bool halves = numberOf(fields, Tag::SampleFormat) == SAMPLEFORMAT_IEEEFP && storage.bits == 16;
    const bool joinsPlanes = !storage.tiled && !halves &&
                             (kind == PHOTOMETRIC_RGB || kind == PHOTOMETRIC_SEPARATED || kind == PHOTOMETRIC_YCBCR);
    const bool misreadsAlpha = halves && storage.associated && storage.format.channels == 2;
    return !isPlain(fields) && storage.bits <= 32 && (storage.bits & (storage.bits - 1)) == 0 &&
           (storage.planes == 1 || joinsPlanes) && !misreadsAlpha;
}

StoredPage unpackedPage(const InputFile& file, const Directory& page, Metadata metadata) {
    constexpr int kLongestTileSide = 8192;
    const Storage storage(page.main);
    if (!isPlain(page.main))
        throw Error("it is a kind of " + std::to_string(storage.bits) + "-bit TIFF" +
                    (storage.planes > 1 ? ", with separate planes," : "") +
                    " that cannot be read; save it as plain grey or RGB with 8, 16 or 32 bits");
    if (storage.format.pixels() == 0 || storage.block.empty() ||
        (storage.tiled && std::max(storage.block.width, storage.block.height) > kLongestTileSide))
        throw Error("the file is damaged: it has an impossible size");

    if (storage.bits > 8 && storage.bits < 16) metadata.declaredWhite = (1 << storage.bits) - 1;
    if (storage.bits == 64) metadata.leftOut.emplace_back(kLostPrecision);
    return {.header = {storage.format, std::move(metadata)},
            .pixels = [&file, offset = page.offset, storage](const Job& job) {
                return pixelsOf({file, offset}, storage, job);
            }};
}

}  // namespace warplight::decode
