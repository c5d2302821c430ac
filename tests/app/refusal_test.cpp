#include <future>

#include <opencv2/core.hpp>

#include "app/files/bytes.h"
#include "app/files/jpeg_segments.h"
#include "app/files/png_chunks.h"
#include "tests/app/reading_suite.h"

namespace warplight::test {

using vips::VImage;

/// Damaged and unsupported files are refused with their cause, and harmless flaws are not.
class RefusalTest : public ReadingSuite {
    Q_OBJECT

private Q_SLOTS:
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
            const std::filesystem::path path = scratch / "strip.tif";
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

    void eachFailureGetsItsOwnCauseAmongThreads() {
        const QByteArray jpeg = encodeWithVips(toVips(sample()), ".jpg");
        const auto cut = putFile(scratch / "cut.jpg", jpeg.left(jpeg.size() * 3 / 4) + "\xFF\xD9");
        const auto emptyPng =
            putFile(scratch / "empty.png",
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
        VERIFY_CONTAINS(errorOf([&] { readDocument(scratch.path()); }), "folder");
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
        VERIFY_CONTAINS(errorOf([&] { openWithVips(putFile(scratch / "drawing.svg", svg)); }), "not in a known format");
    }

    void aHeaderBeyondTheLimitsIsRefused() {
        const auto pngOfSize = [](const Format& format) {
            return QByteArray::fromStdString(pngHead({format}) + pngChunk("IDAT", "x") + pngChunk("IEND", {}));
        };
        VERIFY_CONTAINS(refusalOf(pngOfSize({70'000, 70'000})), "beyond the limit");
        VERIFY_CONTAINS(refusalOf(pngOfSize({2'000'000, 1})), "beyond the limit");
        QCOMPARE(readHeader(putFile(scratch / "wide.png", pngOfSize({1'000'000, 2}))).pages[0].format.width, 1'000'000);
    }
};

WARPLIGHT_SUITE(RefusalTest)

}  // namespace warplight::test

#include "refusal_test.moc"
