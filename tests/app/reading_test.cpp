#include <QBuffer>
#include <QImage>
#include <future>

#include <opencv2/core.hpp>

#include "app/files/bytes.h"
#include "app/files/jpeg_segments.h"
#include "app/files/png_chunks.h"
#include "tests/app/other_codecs.h"

namespace warplight::test {
namespace {

using vips::VImage;

const Tolerance kLossy{.u8 = 40, .outliers = 0.05};

Image sample() { return scene({96, 64, 3}); }

/// Signed 16-bit samples, bottom row first, as planes.
QByteArray fitsOf(int width, int height, int planes, const QByteArray& moreCards = {}) {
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

QByteArray bmpOf(const Image& image) {
    QBuffer buffer;
    QImage(image.pixels.data, image.pixels.cols, image.pixels.rows, QImage::Format_RGB888).save(&buffer, "bmp");
    return buffer.data();
}

/// Two frames of one pixel: black for 100 ms, then white for 200 ms.
QByteArray animatedGif() {
    return QByteArray::fromHex(
        "474946383961 01000100800000 000000ffffff 21f904000a000000 2c000000000100010000 0202440100"
        "21f9040014000000 2c000000000100010000 02024c0100 3b");
}

}  // namespace

class ReadingTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    Document read(const QByteArray& bytes) { return readDocument(putFile(scratch_ / "file[shrink=2].TXT", bytes)); }
    QString refusalOf(const QByteArray& bytes) {
        return errorOf([&] { read(bytes); });
    }
    QByteArray tiffOf(const std::vector<TiffPage>& pages, const char* mode = "w") {
        return contentsOf(writeWithLibtiff(scratch_ / "made.tif", pages, mode));
    }
    cv::Mat pixelsOfTiff(const cv::Mat& pixels, const std::function<void(TIFF*)>& setFields) {
        return read(tiffOf({{pixels, setFields}})).pages.front().image.pixels;
    }

    static void addEveryFormat() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<FileFormat>("format");
        const VImage image = toVips(sample());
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

private Q_SLOTS:
    void readsByContent_data() { addEveryFormat(); }
    void readsByContent() {
        QFETCH(const QByteArray, bytes);
        QFETCH(const FileFormat, format);
        const Document document = read(bytes);
        QCOMPARE(document.format, format);
        const Page& page = document.pages.front();
        COMPARE_IMAGES(page.image, sample(), page.metadata.lossy ? kLossy : kExact, "pixels");
        QCOMPARE(describe(readThumbnail(scratch_ / "file[shrink=2].TXT", 12).format()), describe({12, 8, 3}));
    }

    void truncationIsAnError_data() {
        addEveryFormat();
        QTest::newRow("fits") << fitsOf(96, 64, 1) << FileFormat::Fits;
        QTest::newRow("gif") << animatedGif() << FileFormat::Gif;
    }
    void truncationIsAnError() {
        QFETCH(const QByteArray, bytes);
        for (const int percent : {10, 50, 80})
            VERIFY_CONTAINS(refusalOf(bytes.left(bytes.size() * percent / 100)), "cannot read");
    }

    void halfAJpegWithAnEndMarkerIsAnError() {
        const QByteArray jpeg = encodeWithVips(toVips(sample()), ".jpg[Q=95]");
        VERIFY_CONTAINS(refusalOf(jpeg.left(jpeg.size() / 2) + "\xFF\xD9"), "premature end");
    }

    void aProgressiveJpegWithoutItsLastScansIsAnError() {
        const QByteArray jpeg = encodeWithVips(toVips(sample()), ".jpg[interlace]");
        VERIFY_CONTAINS(refusalOf(jpeg.left(jpeg.lastIndexOf("\xFF\xDA"))), "truncated");
    }

    void damagedPixelsAreAnError() {
        for (const char* suffix : {".png", ".tif[compression=deflate]", ".tif[compression=lzw]"}) {
            QByteArray bytes = encodeWithVips(toVips(sample()), suffix);
            bytes.replace(bytes.size() / 2, 200, QByteArray(200, '\xFF'));
            VERIFY_CONTAINS(refusalOf(bytes), "damaged");
        }
    }

    void aStackThatEndsEarlyIsAnError() {
        const QByteArray stack = tiffOf({{sample().pixels}, {sample().pixels}});
        VERIFY_CONTAINS(refusalOf(stack.left(stack.size() * 3 / 4)), "truncated");
    }

    void strayBytesBetweenJpegMarkersAreHarmless() {
        for (const char* suffix : {".jpg", ".jpg[interlace]", ".jpg[restart-interval=2]"}) {
            const QByteArray clean = encodeWithVips(toVips(sample()), suffix);
            QByteArray stray = "\xFF\xD8";
            for (const JpegSegment& segment : jpegSegments(clean))
                stray.append(segment.whole).append("\0ab", segment.marker == 0xDA ? 0 : 3);
            COMPARE_IMAGES(read(stray + "\xFF\xD9 and a trailer").pages[0].image, read(clean).pages[0].image, kExact,
                           suffix);
        }
    }

    void aPhonesSloppyScanHeaderAndPaddingAreHarmless() {
        const QByteArray clean = encodeWithVips(toVips(sample()), ".jpg");
        QByteArray sloppy = clean;
        sloppy[sloppy.lastIndexOf("\xFF\xDA") + 12] = 0;
        sloppy.insert(sloppy.size() - 2, 100, '\0');
        COMPARE_IMAGES(read(sloppy).pages[0].image, read(clean).pages[0].image, kExact, "pixels");
    }

    void paddingBeforeAProgressiveJpegsEndIsHarmless() {
        const QByteArray clean = encodeWithVips(toVips(sample()), ".jpg[interlace]");
        const QByteArray padded = QByteArray(clean).insert(clean.size() - 2, 100, '\0');
        COMPARE_IMAGES(read(padded).pages[0].image, read(clean).pages[0].image, kExact, "pixels");
    }

    void damageBetweenRestartMarkersIsAnError() {
        QByteArray jpeg = encodeWithVips(toVips(sample()), ".jpg[restart-interval=2,keep=none]");
        VERIFY_CONTAINS(refusalOf(jpeg.insert(jpeg.lastIndexOf("\xFF\xD1"), 100, 'x')), "Corrupt JPEG data");
    }

    /// OpenCV does not declare alpha, and instruments leave texts open and fields out of order.
    void flawsInATiffsDirectoryAreHarmless() {
        const auto software = [](TIFF* file) { TIFFSetField(file, TIFFTAG_SOFTWARE, "scope"); };
        for (const int type : {CV_8UC1, CV_8UC2, CV_8UC4, CV_16UC4, CV_16SC1}) {
            const cv::Mat pixels(3, 5, type, cv::Scalar(1, 2, 3, 4));
            QByteArray flawed = tiffOf({{pixels, software}});
            flawed.replace(QByteArrayView("scope\0", 6), "scope!");
            const qsizetype fields = qFromLittleEndian<quint32>(flawed.data() + 4) + 2;
            std::swap_ranges(flawed.begin() + fields, flawed.begin() + fields + 12, flawed.begin() + fields + 12);
            QCOMPARE(cv::mean(read(flawed).pages[0].image.pixels), cv::mean(pixels));
        }
    }

    void damageInAnyKindOfTiffIsAnError() {
        for (const char* suffix :
             {".tif[compression=lzw]", ".tif[compression=deflate,tile]", ".tif[compression=jpeg]"}) {
            for (const VImage& image : {toVips(sample()), toVips(sample()).colourspace(VIPS_INTERPRETATION_CMYK)}) {
                QByteArray bytes = encodeWithVips(image, suffix);
                QCOMPARE(read(bytes).pages[0].image.pixels.size(), sample().pixels.size());
                VERIFY_CONTAINS(refusalOf(bytes.replace(200, 300, QByteArray(300, '\xFF'))), "damaged");
            }
        }
    }

    void everyFilterOfPngRowsIsUndone() {
        for (const Format& format : everyPixelType(37, 70)) {
            if (format.sample == Sample::F32) continue;
            const Image image = noise(format);
            for (const QByteArray option :
                 {"filter=none", "filter=sub", "filter=up", "filter=avg", "filter=paeth", "filter=all", "interlace"})
                COMPARE_IMAGES(read(encodeWithVips(toVips(image), ".png[" + option + "]")).pages[0].image, image,
                               kExact, describe(format) + " with " + option.toStdString());
        }
    }

    void aPngsPixelsMayBeCutAnywhereButNotBeWrong() {
        const Image image = noise({9, 7, 3});
        const QByteArray sound = encodeWithVips(toVips(image), ".png");
        const std::string stream(pngPixelChunks(sound).front());
        const auto pngOf = [&](std::string_view bytes, int height = 7) {
            std::string png = pngHead({image.format().withSize(9, height)});
            for (std::size_t at = 0; at < bytes.size(); ++at)
                png += pngChunk("IDAT", bytes.substr(at, 1)) + pngChunk("IDAT", {});
            return QByteArray::fromStdString(png + pngChunk("IEND", {}));
        };
        COMPARE_IMAGES(read(pngOf(stream)).pages[0].image, image, kExact, "single bytes");
        VERIFY_CONTAINS(refusalOf(pngOf(stream, 8)), "damaged");
        VERIFY_CONTAINS(refusalOf(pngOf(stream.substr(0, 100))), "damaged");
        VERIFY_CONTAINS(refusalOf(pngOf(stream.substr(0, stream.size() - 4) + "\1\2\3\4")), "damaged");
        VERIFY_CONTAINS(refusalOf(QByteArray(sound).replace(sound.size() - 16, 4, "\1\2\3\4")), "checksum");
    }

    void dataThatAJpegsDecoderLeavesOverIsDamage() {
        for (const char* suffix : {".jpg", ".jpg[interlace]"}) {
            QByteArray jpeg = encodeWithVips(toVips(sample()), suffix);
            VERIFY_CONTAINS(refusalOf(jpeg.insert(jpeg.size() - 2, QByteArray("lost blocks").repeated(9))),
                            "extraneous");
        }
    }

    void aDeflatedStripIsReadToItsChecksum() {
        const cv::Mat white(8, 64, CV_8U, cv::Scalar(255));
        const auto tiffWith = [&](QByteArray strip) {
            const std::filesystem::path path = scratch_ / "strip.tif";
            writeWithLibtiff(path, {{white.rowRange(0, 5), [](TIFF* file) {
                                         TIFFSetField(file, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
                                     }}});
            TIFF* file = TIFFOpen(path.c_str(), "r+");
            TIFFWriteRawStrip(file, 0, strip.data(), strip.size());
            TIFFClose(file);
            return contentsOf(path);
        };
        const QByteArray padded = qCompress(white.data, 8 * 64).mid(4);
        QCOMPARE(cv::norm(read(tiffWith(padded)).pages[0].image.pixels, white.rowRange(0, 5)), 0);
        VERIFY_CONTAINS(refusalOf(tiffWith(padded.chopped(4) + "\1\2\3\4")), "damaged");
    }

    void aFourthChannelIsAlphaOnlyIfNotDeclaredOtherwise() {
        const auto unspecified = [](TIFF* file) {
            constexpr std::uint16_t kKind = EXTRASAMPLE_UNSPECIFIED;
            TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &kKind);
        };
        VERIFY_CONTAINS(refusalOf(tiffOf({{noise({3, 3, 4}).pixels, unspecified}})), "neither colour nor alpha");
    }

    void aPngsDamagedProfileIsNamed() {
        QByteArray png = encodeWithVips(toVips(sample()), ".png");
        const Page page = read(png.insert(33, pngChunk("iCCP", std::string_view("a\0\0\x78\x9C", 5)))).pages[0];
        COMPARE_IMAGES(page.image, sample(), kExact, "pixels");
        QCOMPARE(page.metadata.leftOut.at(0), "the PNG's damaged iCCP chunk");
    }

    void separatePlanesAreJoined() {
        const auto separate = [](TIFF* file) { TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE); };
        for (const Format& format : everyPixelType(9, 7)) {
            const Image image = noise(format);
            COMPARE_IMAGES(makeImage(pixelsOfTiff(image.pixels, separate)), image, kExact, describe(format));
        }
        const Image image = noise({9, 7, 3});
        const auto withKind = [&](int kind) {
            return tiffOf({{image.pixels, [&](TIFF* file) {
                                separate(file);
                                TIFFSetField(file, TIFFTAG_PHOTOMETRIC, kind);
                            }}});
        };
        COMPARE_IMAGES(read(withKind(PHOTOMETRIC_MINISBLACK)).pages[0].image, image, kExact, "three greys");
        VERIFY_CONTAINS(refusalOf(withKind(PHOTOMETRIC_CIELAB)), "separate planes");
    }

    void everyKindOfPnmIsRead() {
        const auto samplesOf = [&](const QByteArray& bytes) {
            std::vector<float> all;
            for (const Page& page : read(bytes).pages)
                std::ranges::copy(std::vector<float>(page.image.pixels.reshape(1, 1)), std::back_inserter(all));
            return all;
        };
        QCOMPARE(samplesOf("P1 # A comment\n3 1\n10 1"), (std::vector<float>{0, 255, 0}));
        QCOMPARE(samplesOf("P4 2 2\n\x80\x40"), (std::vector<float>{0, 255, 255, 0}));
        QCOMPARE(samplesOf("P2\r\n2 1\r\n1000\r\n7 999\r\n"), (std::vector<float>{7, 999}));
        QCOMPARE(samplesOf("P5\r\n2 1\r\n255\r\n\n#"), (std::vector<float>{10, 35}));
        QCOMPARE(samplesOf("P5 1 1 255\nAP5 1 1 65535\n\1\2"), (std::vector<float>{65, 258}));
        QCOMPARE(samplesOf("Pf 1 2 1.0\n" + QByteArray::fromHex("3f800000 40000000")), (std::vector<float>{2, 1}));
    }

    void packedDepthsAndDoublesAreRead() {
        const cv::Mat packed = (cv::Mat_<uchar>(2, 3) << 0x12, 0x34, 0x56, 0, 0x10, 0x02);
        const Page page = read(tiffOf({{packed,
                                        [](TIFF* file) {
                                            TIFFSetField(file, TIFFTAG_IMAGEWIDTH, 2);
                                            TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 12);
                                        }}}))
                              .pages.front();
        QCOMPARE(std::vector<int>(page.image.pixels.reshape(1, 1)), (std::vector{0x123, 0x456, 1, 2}));
        QCOMPARE(page.image.content.levels.white, 4095);

        const Page doubles = read(tiffOf({{cv::Mat(3, 2, CV_64F, cv::Scalar(-0.1))}}, "wb")).pages.front();
        QCOMPARE(doubles.image.pixels.at<float>(2, 1), -0.1F);
        QCOMPARE(doubles.metadata.leftOut.size(), 1U);
    }

    void eachFailureGetsItsOwnCauseAmongThreads() {
        const QByteArray jpeg = encodeWithVips(toVips(sample()), ".jpg");
        const auto cut = putFile(scratch_ / "cut.jpg", jpeg.left(jpeg.size() * 3 / 4) + "\xFF\xD9");
        const auto emptyPng =
            putFile(scratch_ / "empty.png",
                    QByteArray::fromStdString(pngHead({{9, 9}}) + pngChunk("IDAT", "x") + pngChunk("IEND", {})));
        const auto causesOf = [](const std::filesystem::path& path) {
            QSet<QString> causes;
            for (int round = 0; round < 50; ++round) causes << errorOf([&] { readDocument(path); });
            return causes;
        };
        auto other = std::async(std::launch::async, causesOf, cut);
        QCOMPARE(causesOf(emptyPng).size(), 1);
        QCOMPARE(other.get().size(), 1);
    }

    void everyOrientationIsApplied() {
        for (int orientation = 1; orientation <= 8; ++orientation) {
            VImage image = toVips(sample());
            image.set("orientation", orientation);
            for (const char* suffix : {".jpg", ".png", ".tif", ".webp[lossless]"}) {
                const auto path = putFile(scratch_ / "turned", encodeWithVips(image, suffix));
                const Image expected = fromVips(openWithVips(path).autorot());
                QCOMPARE(expected.pixels.cols, orientation > 4 ? 64 : 96);
                COMPARE_IMAGES(readDocument(path).pages[0].image, expected, kExact, suffix);
                QCOMPARE(describe(readHeader(path).pages[0].format), describe(expected.format()));
            }
        }
    }

    void paletteBilevelAndMinIsWhiteAreTheRightPicture() {
        const cv::Mat values = (cv::Mat_<uchar>(1, 2) << 0b1000'0000, 1);
        const auto minIsWhite = [](TIFF* file) { TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE); };
        QCOMPARE(pixelsOfTiff(values, minIsWhite).at<uchar>(1), 254);

        const cv::Mat bits = pixelsOfTiff(values, [&](TIFF* file) {
            minIsWhite(file);
            TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 1);
        });
        QCOMPARE(bits.at<uchar>(0), 0);
        QCOMPARE(bits.at<uchar>(1), 255);

        const cv::Mat colours = pixelsOfTiff(values, [](TIFF* file) {
            std::vector<std::uint16_t> none(256);
            std::vector<std::uint16_t> green = none;
            green[1] = 0xFFFF;
            TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
            TIFFSetField(file, TIFFTAG_COLORMAP, none.data(), green.data(), none.data());
        });
        QVERIFY(colours.at<cv::Vec3b>(1) == cv::Vec3b(0, 255, 0));
    }

    void cmykAndLabBecomeRgb() {
        const cv::Scalar brick(170, 90, 70);
        const VImage rgb = toVips(makeImage(cv::Mat(16, 16, CV_8UC3, brick)));
        const VImage cmyk = rgb.icc_export(VImage::option()->set("output_profile", "cmyk"));
        for (const QByteArray& bytes :
             {encodeWithVips(cmyk, ".jpg"), encodeWithVips(cmyk, ".jpg[keep=none]"), encodeWithVips(cmyk, ".tif"),
              encodeWithVips(rgb.colourspace(VIPS_INTERPRETATION_LABQ), ".tif")}) {
            const Page page = read(bytes).pages.front();
            QCOMPARE(describe(page.image.format()), describe({16, 16, 3}));
            QCOMPARE_LT(cv::norm(cv::mean(page.image.pixels) - brick, cv::NORM_INF), 20);
            QVERIFY(page.metadata.icc.isEmpty());
        }
    }

    void associatedAlphaIsDividedOut() {
        const auto associated = [](TIFF* file) {
            constexpr std::uint16_t kKind = EXTRASAMPLE_ASSOCALPHA;
            TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &kKind);
        };
        for (const Format& format : everyPixelType(3, 2)) {
            if (!format.hasAlpha()) continue;
            const double full = fullScale(format.sample);
            cv::Mat stored = allocatePixels(format);
            stored = format.channels == 2 ? cv::Scalar(0.2, 0.4) * full : cv::Scalar(0.2, 0.2, 0.2, 0.4) * full;
            const cv::Scalar means = cv::mean(pixelsOfTiff(stored, associated)) / full;
            QVERIFY2(std::abs(means[0] - 0.5) < 0.005, describe(format).c_str());
            QVERIFY2(std::abs(means[format.channels - 1] - 0.4) < 0.001, describe(format).c_str());
        }
    }

    void framesAndPlanesArePages() {
        const Document gif = read(animatedGif());
        QCOMPARE(gif.pages.size(), 2U);
        QCOMPARE(gif.pages[0].image.pixels.data[0], 0);
        QCOMPARE(gif.pages[1].image.pixels.data[0], 255);
        QCOMPARE(gif.pages[1].metadata.frameMilliseconds, 200);

        const Document cube = read(fitsOf(2, 2, 4));
        QCOMPARE(cube.pages.size(), 4U);
        QCOMPARE(cube.pages[0].image.pixels.at<float>(1, 0), -3.F);
        QCOMPARE(cube.pages[3].image.pixels.at<float>(0, 1), 12.F);
        QVERIFY(cube.pages[0].image.content.levels == (Levels{-3, 12}));
    }

    void unsignedFitsSamplesGetTheirOffset() {
        const Document document = read(fitsOf(2, 2, 1, QByteArray("BZERO   =                32768").leftJustified(80)));
        QCOMPARE(document.pages[0].image.pixels.at<std::uint16_t>(1, 0), 32765);
    }

    void aPyramidsSmallerLevelsAreNotPages() {
        const QByteArray pyramid = encodeWithVips(toVips(sample()), ".tif[pyramid,tile,tile-width=32,tile-height=32]");
        QCOMPARE(read(pyramid).pages.size(), 1U);
    }

    void levelsAreDeclaredOrGuessedForAllPages() {
        const auto whiteOf = [&](const QByteArray& bytes) { return read(bytes).pages[0].image.content.levels.white; };
        const cv::Mat dark(2, 2, CV_16U, cv::Scalar(900));
        const cv::Mat bright(2, 2, CV_16U, cv::Scalar(4000));
        const auto declare = [](int white) {
            return [=](TIFF* file) { TIFFSetField(file, TIFFTAG_MAXSAMPLEVALUE, white); };
        };
        QCOMPARE(whiteOf(tiffOf({{dark}})), 1023);
        QCOMPARE(whiteOf(tiffOf({{dark}, {bright}}, "wb")), 4095);
        QCOMPARE(whiteOf(tiffOf({{dark, declare(16383)}})), 16383);
        QCOMPARE(whiteOf(tiffOf({{bright, declare(1023)}})), 4095);
        QCOMPARE(whiteOf("P5 1 1 4095\n\1\1"), 4095);
        QCOMPARE(read("P5 1 1 15\n\x0F").pages[0].image.pixels.data[0], 255);
        QCOMPARE(readDocument(scratch_ / "made.tif", {Levels{5, 50}}).pages[0].image.content.levels.white, 50);
    }

    void variantsAreRefusedWithTheirCause() {
        const cv::Mat grey(4, 4, CV_32S, cv::Scalar(1));
        VERIFY_CONTAINS(refusalOf(tiffOf({{grey, [](TIFF* file) { TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, 24); }}})),
                        "24-bit");
        VERIFY_CONTAINS(refusalOf(tiffOf({{cv::Mat(1, 1, CV_32S, cv::Scalar(16'777'217))}})), "16,777,216");
        const auto claimsMore = [](TIFF* file) {
            TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, "ImageJ=1\nimages=9\n");
        };
        VERIFY_CONTAINS(refusalOf(tiffOf({{grey, claimsMore}})), "9 images");
        QByteArray animated = encodeWithVips(toVips(sample()), ".png");
        animated.insert(33, pngChunk("acTL", {"\0\0\0\2\0\0\0\0", 8}));
        VERIFY_CONTAINS(refusalOf(animated), "animated PNG");
        VERIFY_CONTAINS(refusalOf(""), "empty");
        VERIFY_CONTAINS(errorOf([&] { readDocument(scratch_.path()); }), "folder");
    }

    void cameraRawIsNeverTakenForItsThumbnail() {
        const auto dng = [](TIFF* file) { TIFFSetField(file, TIFFTAG_DNGVERSION, "\1\4\0\0"); };
        VERIFY_CONTAINS(refusalOf(tiffOf({{sample().pixels, dng}})), "camera RAW");

        const auto thumbnail = [](TIFF* file) {
            constexpr std::uint64_t kFilledInLater = 0;
            TIFFSetField(file, TIFFTAG_SUBIFD, 1, &kFilledInLater);
        };
        const auto mosaic = [](TIFF* file) { TIFFSetField(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_CFA); };
        VERIFY_CONTAINS(refusalOf(tiffOf({{sample().pixels, thumbnail}, {cv::Mat::zeros(8, 8, CV_16U), mosaic}})),
                        "camera RAW");
        VERIFY_CONTAINS(refusalOf("FUJIFILMCCD-RAW 0201"), "camera RAW");
    }

    void noFileReachesAnotherLoader() {
        const QByteArray svg = R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>)";
        VERIFY_CONTAINS(refusalOf(svg), "none of the formats");
        VERIFY_CONTAINS(refusalOf("%PDF-1.4\n"), "none of the formats");
        VERIFY_CONTAINS(errorOf([&] { openWithVips(putFile(scratch_ / "drawing.svg", svg)); }),
                        "not in a known format");
    }

    void aHeaderBeyondTheLimitsIsRefused() {
        const auto pngOfSize = [](const Format& format) {
            return QByteArray::fromStdString(pngHead({format}) + pngChunk("IDAT", "x") + pngChunk("IEND", {}));
        };
        VERIFY_CONTAINS(refusalOf(pngOfSize({70'000, 70'000})), "beyond the limit");
        VERIFY_CONTAINS(refusalOf(pngOfSize({2'000'000, 1})), "beyond the limit");
        QCOMPARE(readHeader(putFile(scratch_ / "wide.png", pngOfSize({1'000'000, 2}))).pages[0].format.width,
                 1'000'000);
    }

    void stopsWhenCancelled() {
        const std::stop_source stop;
        stop.request_stop();
        const auto path = putFile(scratch_ / "any.png", encodeWithVips(toVips(sample()), ".png"));
        QVERIFY_THROWS_EXCEPTION(Cancelled, readDocument(path, {}, {stop.get_token()}));
    }
};

WARPLIGHT_SUITE(ReadingTest)

}  // namespace warplight::test

#include "reading_test.moc"
