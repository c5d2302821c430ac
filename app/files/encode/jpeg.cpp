#include "app/files/jpeg.h"

#include <algorithm>
#include <memory>

#include <turbojpeg.h>

#include "app/files/bytes.h"
#include "app/files/encode/encoders.h"
#include "app/files/jpeg_segments.h"
#include "gpu/kernels/arithmetic.h"

// Each core encodes a band of rows as a JPEG of its own. All use the same standard tables, so their scans join into
// one, with a restart marker between each two. The pixels are those of an encoder that ran from top to bottom.

namespace warplight::encode {
namespace {

constexpr std::string_view kEndOfImage = "\xFF\xD9";

QByteArray compress(const cv::Mat& pixels, int quality, TJSAMP sampling, const AtomicFile& file) {
    // Kept, since a new one asks for the CPU's features, which is slow in a virtual machine.
    thread_local const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
    tj3Set(encoder.get(), TJPARAM_QUALITY, quality);
    tj3Set(encoder.get(), TJPARAM_SUBSAMP, sampling);
    unsigned char* bytes = nullptr;
    std::size_t size = 0;
    const int status = tj3Compress8(encoder.get(), pixels.data, pixels.cols, static_cast<int>(pixels.step), pixels.rows,
                                    pixels.channels() == 1 ? TJPF_GRAY : TJPF_RGB, &bytes, &size);
    const std::unique_ptr<void, decltype(&tj3Free)> owner(bytes, tj3Free);
    if (status != 0) file.fail(tj3GetErrorStr(encoder.get()));
    return QByteArrayView(bytes, static_cast<qsizetype>(size)).toByteArray();
}

/// A band's tables and frame header, made those of the whole image.
std::string tablesOf(std::string_view band, int height, int unitsBetweenRestarts) {
    constexpr std::size_t kHeightOffset = 5;
    std::string tables;
    for (const JpegSegment& segment : jpegHeaderSegments(band)) {
        if (segment.isMetadata()) continue;
        std::string copy(segment.whole);
        if (segment.isFrame()) copy.replace(kHeightOffset, 2, bigEndianBytes<std::uint16_t>(height));
        tables += copy;
    }
    if (unitsBetweenRestarts == 0) return tables;
    return tables + "\xFF\xDD" + bigEndianBytes<std::uint16_t>(4) + bigEndianBytes<std::uint16_t>(unitsBetweenRestarts);
}

/// From the scan's header to the end of its data.
std::string_view scanOf(std::string_view band) {
    return {jpegHeaderSegments(band).back().whole.end(), band.end() - kEndOfImage.size()};
}

}  // namespace

void jpeg(const Call& call) {
    const auto& [image, metadata] = call.pages.front();
    const Format format = image.format();
    const int quality = call.quality.value_or(kDefaultQuality);
    const TJSAMP sampling = format.channels == 1 ? TJSAMP_GRAY : subsamplesChroma(quality) ? TJSAMP_420 : TJSAMP_444;
    const int unitSide = tjMCUWidth[sampling];
    const int rowsEach = roundUp(rowsPerBand(format), unitSide);
    const int unitsEach = rowsEach >= format.height ? 0 : divideUp(format.width, unitSide) * (rowsEach / unitSide);

    const auto encodeBand = [&](cv::Range rows) {
        return compress(image.pixels.rowRange(rows), quality, sampling, call.file);
    };
    const auto writeBand = [&](cv::Range rows, std::string_view band) {
        std::string_view scan = scanOf(band);
        if (rows.start == 0) {
            call.file.write(jpegHead(metadata) + tablesOf(band, format.height, unitsEach));
        } else {
            call.file.write(bigEndianBytes<std::uint16_t>(0xFFD0 + (rows.start / rowsEach - 1) % 8));
            scan.remove_prefix(2 + bigEndianAt<std::uint16_t>(scan, 2));
        }
        call.file.write(scan);
    };
    inBands(format.height, rowsEach, call.job, encodeBand, writeBand);
    call.file.write(kEndOfImage);
}

}  // namespace warplight::encode
