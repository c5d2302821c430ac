#include <opencv2/core.hpp>

#include "tests/app/reading_suite.h"

namespace warplight::test {

using vips::VImage;

const Tolerance kLossy{.u8 = 40, .outliers = 0.05};

/// Sound files give the right picture.
class ReadingTest : public ReadingSuite {
    Q_OBJECT

    cv::Mat pixelsOfTiff(const cv::Mat& pixels, const std::function<void(TIFF*)>& setFields) {
        return read(tiffOf({{pixels, setFields}})).pages.front().image.pixels;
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
        QCOMPARE(describe(readThumbnail(scratch / "file[shrink=2].TXT", 12).format()), describe({12, 8, 3}));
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

    void everyOrientationIsApplied() {
        for (int orientation = 1; orientation <= 8; ++orientation) {
            VImage image = toVips(sample());
            image.set("orientation", orientation);
            for (const char* suffix : {".jpg", ".png", ".tif", ".webp[lossless]"}) {
                const auto path = putFile(scratch / "turned", encodeWithVips(image, suffix));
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
        QCOMPARE(readDocument(scratch / "made.tif", {Levels{5, 50}}).pages[0].image.content.levels.white, 50);
    }

    void stopsWhenCancelled() {
        const std::stop_source stop;
        stop.request_stop();
        const auto path = putFile(scratch / "any.png", encodeWithVips(toVips(sample()), ".png"));
        QVERIFY_THROWS_EXCEPTION(Cancelled, readDocument(path, {}, {stop.get_token()}));
    }
};

WARPLIGHT_SUITE(ReadingTest)

}  // namespace warplight::test

#include "reading_test.moc"
