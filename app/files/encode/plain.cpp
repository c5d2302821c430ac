#include <QDataStream>
#include <QIODevice>
#include <QtEndian>
#include <format>

#include <opencv2/imgproc.hpp>

#include "app/files/encode/encoders.h"
#include "gpu/kernels/arithmetic.h"

// BMP and PNM: a short header, and then the rows uncompressed.

namespace warplight::encode {
namespace {

enum class Order : std::uint8_t { TopDown, BottomUp };

/// `convert` fills `rowBytes`, which start as zeros, from one row of pixels.
void writeRows(const Call& call, Order order, std::size_t rowBytes,
               const std::function<void(const cv::Mat& row, char* bytes)>& convert) {
    const Image& image = call.pages.front().image;
    const auto encodeBand = [&](cv::Range rows) {
        QByteArray bytes(static_cast<qsizetype>(rows.size() * rowBytes), '\0');
        for (int y = rows.start; y < rows.end; ++y)
            convert(image.pixels.row(order == Order::TopDown ? y : image.pixels.rows - 1 - y),
                    bytes.data() + (y - rows.start) * rowBytes);
        return bytes;
    };
    inBands(image.pixels.rows, rowsPerBand(image.format()), call.job, encodeBand,
            [&](cv::Range, std::string_view bytes) { call.file.write(bytes); });
}

QByteArray bmpHeader(const Call& call, std::size_t rowBytes) {
    constexpr quint32 kFileHeaderSize = 14;
    constexpr quint32 kBitFields = 3;
    const auto& [image, metadata] = call.pages.front();
    const Format format = image.format();
    const quint32 size = format.hasAlpha() ? 108 : 40;  // Only the longer header has a mask for alpha.
    const quint32 greys = format.channels == 1 ? 256 : 0;
    const quint32 offset = kFileHeaderSize + size + 4 * greys;
    const std::size_t pixelBytes = rowBytes * format.height;
    if (offset + pixelBytes > UINT32_MAX) call.file.fail("BMP holds at most 4 GiB; use TIFF");
    const bool measured = metadata.resolution && metadata.resolution->unit != Resolution::Unit::None;
    const auto [x, y] = measured ? perMetre(*metadata.resolution) : std::pair(0, 0);

    QByteArray header = "BM";
    QDataStream out(&header, QIODevice::Append);
    out.setByteOrder(QDataStream::LittleEndian);
    out << static_cast<quint32>(offset + pixelBytes) << 0U << offset << size << format.width << format.height
        << quint16{1} << static_cast<quint16>(8 * format.channels) << (format.hasAlpha() ? kBitFields : 0U)
        << static_cast<quint32>(pixelBytes) << x << y << greys << 0U;
    if (format.hasAlpha()) out << 0xFF0000U << 0xFF00U << 0xFFU << 0xFF000000U << qFromBigEndian<quint32>("sRGB");
    for (quint32 grey = 0; grey < greys; ++grey) out << grey * 0x010101U;
    return header.leftJustified(offset, '\0');
}

int maxValueOf(const Page& page) {
    const auto whole = static_cast<int>(fullScale(page.image.format().sample));
    const int declared = page.metadata.declaredWhite.value_or(whole);
    return declared == whole || cv::norm(page.image.pixels, cv::NORM_INF) > declared ? whole : declared;
}

}  // namespace

void bmp(const Call& call) {
    const Format format = call.pages.front().image.format();
    const auto rowBytes = roundUp<std::size_t>(format.width * format.channels, 4);
    call.file.write(bmpHeader(call, rowBytes));
    writeRows(call, Order::BottomUp, rowBytes, [&](const cv::Mat& row, char* bytes) {
        cv::Mat target(row.size(), row.type(), bytes);
        if (format.channels == 1) return row.copyTo(target);
        cv::cvtColor(row, target, format.hasAlpha() ? cv::COLOR_RGBA2BGRA : cv::COLOR_RGB2BGR);
    });
}

void pnm(const Call& call) {
    const Page& page = call.pages.front();
    const Format format = page.image.format();
    const bool grey = format.channels == 1;
    const bool floats = format.sample == Sample::F32;  // PFM, where a negative scale means little-endian.
    call.file.write(floats
                        ? std::format("P{}\n{} {}\n-1.0\n", grey ? 'f' : 'F', format.width, format.height)
                        : std::format("P{}\n{} {}\n{}\n", grey ? 5 : 6, format.width, format.height, maxValueOf(page)));
    const std::size_t rowBytes = format.withSize(format.width, 1).bytes();
    writeRows(call, floats ? Order::BottomUp : Order::TopDown, rowBytes, [&](const cv::Mat& row, char* bytes) {
        if (format.sample == Sample::U16) return qToBigEndian<quint16>(row.data, format.width * format.channels, bytes);
        bytesOf(row).copy(bytes, rowBytes);
    });
}

void pbm(const Call& call) {
    const Format format = call.pages.front().image.format();
    call.file.write(std::format("P4\n{} {}\n", format.width, format.height));
    writeRows(call, Order::TopDown, divideUp(format.width, 8), [](const cv::Mat& row, char* bytes) {
        for (int x = 0; x < row.cols; ++x)
            if (row.data[x] < 128) bytes[x / 8] = static_cast<char>(bytes[x / 8] | 0x80 >> x % 8);
    });
}

}  // namespace warplight::encode
