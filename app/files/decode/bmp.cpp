#include <QBuffer>
#include <QImageReader>
#include <algorithm>
#include <cstdlib>

#include "app/files/bytes.h"
#include "app/files/decode/decoders.h"

// By Qt, since libvips would hand the file to ImageMagick.

namespace warplight::decode {
namespace {

/// The fields that Qt does not check, or does not tell before it decodes.
struct BmpHeader {
    explicit BmpHeader(std::string_view bytes) {
        const auto word = [&](int offset) { return littleEndianAt<std::uint32_t>(bytes, offset); };
        const std::size_t size = word(14);
        if (size < 40) throw Error("it is an OS/2 bitmap, which cannot be read");
        const auto side = [&](int offset) { return std::abs(std::max(static_cast<int>(word(offset)), -INT_MAX)); };
        const int bits = littleEndianAt<std::uint16_t>(bytes, 28);
        const bool runLengths = word(30) == 1 || word(30) == 2;
        const bool alpha = size >= 56 && bits >= 16 && word(66) != 0;
        format = {side(18), side(22), alpha ? 4 : 3};
        metadata.resolution = resolutionPerMetre(side(38), side(42));
        if (size >= 124 && hasAt(bytes, 70, "DEBM"))  // An embedded profile.
            metadata.icc = QByteArrayView(slice(bytes, 14 + std::size_t{word(126)}, word(130))).toByteArray();

        const std::size_t rowBytes = (static_cast<std::size_t>(format.width) * bits + 31) / 32 * 4;
        if (rowBytes > bytes.size() && !runLengths) throwTruncated();
        slice(bytes, word(10), runLengths ? word(34) : rowBytes * format.height);  // Qt would fill in what is missing.
        if (bits <= 8 && isGrey(slice(bytes, 14 + size, 4 * std::size_t{word(46) != 0 ? word(46) : 1U << bits})))
            format.channels = 1;
    }

    static bool isGrey(std::string_view palette) {
        for (std::size_t at = 0; at < palette.size(); at += 4)
            if (palette[at] != palette[at + 1] || palette[at] != palette[at + 2]) return false;
        return true;
    }

    Format format;
    Metadata metadata;
};

cv::Mat pixelsOf(std::string_view bytes, const Format& format) {
    QImageReader::setAllocationLimit(0);  // Our own limits have been checked.
    QBuffer buffer;
    buffer.setData(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())));
    QImageReader reader(&buffer, "bmp");
    reader.setAutoDetectImageFormat(false);
    QImage image = reader.read();
    if (image.size() != QSize(format.width, format.height))
        throw Error("it is damaged, or a variant of BMP that cannot be read");
    image.convertTo(format.channels == 1   ? QImage::Format_Grayscale8
                    : format.channels == 3 ? QImage::Format_RGB888
                                           : QImage::Format_RGBA8888);
    return cv::Mat(format.height, format.width, CV_8UC(format.channels), image.bits(), image.bytesPerLine()).clone();
}

}  // namespace

StoredPages bmp(std::string_view bytes) {
    const BmpHeader header(bytes);
    return {{.header = {header.format, header.metadata},
             .pixels = [=](const Job&) { return pixelsOf(bytes, header.format); }}};
}

}  // namespace warplight::decode
