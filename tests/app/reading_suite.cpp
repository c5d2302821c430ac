#include "tests/app/reading_suite.h"

#include <QBuffer>
#include <QImage>

#include "app/files/bytes.h"

namespace warplight::test {
namespace {

QByteArray bmpOf(const Image& image) {
    QBuffer buffer;
    QImage(image.pixels.data, image.pixels.cols, image.pixels.rows, QImage::Format_RGB888).save(&buffer, "bmp");
    return buffer.data();
}

}  // namespace

QByteArray ReadingSuite::fitsOf(int width, int height, int planes, const QByteArray& moreCards) {
    const auto card = [](const QByteArray& key, const QByteArray& value) {
        return (key.leftJustified(8) + "= " + value.rightJustified(20)).leftJustified(80);
    };
    const QByteArray header = card("SIMPLE", "T") + card("BITPIX", "16") + card("NAXIS", "3") +
                              card("NAXIS1", QByteArray::number(width)) + card("NAXIS2", QByteArray::number(height)) +
                              card("NAXIS3", QByteArray::number(planes)) + moreCards + "END";
    QByteArray data;
    for (int index = 0; index < width * height * planes; ++index) data.append(bigEndianBytes<std::int16_t>(index - 3));
    return header.leftJustified(2880) + data.leftJustified((data.size() + 2879) / 2880 * 2880, '\0');
}

QByteArray ReadingSuite::animatedGif() {
    return QByteArray::fromHex(
        "474946383961 01000100800000 000000ffffff 21f904000a000000 2c000000000100010000 0202440100"
        "21f9040014000000 2c000000000100010000 02024c0100 3b");
}

void ReadingSuite::addEveryFormat() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<FileFormat>("format");
    const vips::VImage image = toVips(sample());
    QTest::newRow("jpeg") << encodeWithVips(image, ".jpg[Q=95]") << FileFormat::Jpeg;
    QTest::newRow("progressive") << encodeWithVips(image, ".jpg[Q=95,interlace]") << FileFormat::Jpeg;
    QTest::newRow("png") << encodeWithVips(image, ".png") << FileFormat::Png;
    QTest::newRow("interlaced") << encodeWithVips(image, ".png[interlace]") << FileFormat::Png;
    QTest::newRow("tiff") << encodeWithVips(image, ".tif") << FileFormat::Tiff;
    QTest::newRow("bigtiff") << encodeWithVips(image, ".tif[bigtiff,tile,compression=lzw]") << FileFormat::Tiff;
    QTest::newRow("webp") << encodeWithVips(image, ".webp[lossless]") << FileFormat::WebP;
    QTest::newRow("bmp") << bmpOf(sample()) << FileFormat::Bmp;
    QTest::newRow("ppm") << encodeWithVips(image, ".ppm") << FileFormat::Pnm;
    QTest::newRow("plain ppm") << encodeWithVips(image, ".ppm[ascii]") << FileFormat::Pnm;
    QTest::newRow("avif") << encodeWithVips(image, ".avif[Q=95,effort=0]") << FileFormat::Avif;
    QTest::newRow("heic") << encodeWithVips(image, ".heic[Q=95,effort=0]") << FileFormat::Heic;
    QTest::newRow("jxl") << encodeWithVips(image, ".jxl[lossless,effort=1]") << FileFormat::JpegXl;
}

}  // namespace warplight::test
