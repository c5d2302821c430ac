#include <QImage>
#include <limits>

#include <opencv2/core.hpp>

#include "app/files/tags/directory.h"
#include "app/text.h"
#include "tests/app/other_codecs.h"
#include "tests/support/backends.h"

namespace warplight::test {

using vips::VImage;

class WritingTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    /// Returns the notes.
    QString write(const std::vector<Page>& pages, const std::string& name, std::optional<int> quality = {}) {
        const WritePlan plan = writeDocument({pages}, scratch_ / name, {.quality = quality, .overwrite = true});
        return QString::fromStdString(join(plan.notes, "\n"));
    }

    Image written(const std::string& name, int page = 0) {
        if (name.ends_with(".pfm"))
            return fromVips(openWithVips(scratch_ / name).flipver());  // libvips forgets that it is bottom-up.
        if (!name.ends_with(".bmp")) return fromVips(openWithVips(scratch_ / name, page));
        QImage image((scratch_ / name).c_str());
        const int channels = image.hasAlphaChannel() ? 4 : image.depth() == 8 ? 1 : 3;
        image.convertTo(channels == 1   ? QImage::Format_Grayscale8
                        : channels == 3 ? QImage::Format_RGB888
                                        : QImage::Format_RGBA8888);
        return makeImage(
            cv::Mat(image.height(), image.width(), CV_8UC(channels), image.bits(), image.bytesPerLine()).clone());
    }

private Q_SLOTS:
    void losslessFormatsGiveBackTheSameSamples() {
        for (const Format& format : everyPixelType(37, 21)) {
            std::vector<std::string> names = {"a.tif"};
            if (format.sample != Sample::F32) names.emplace_back("a.png");
            if (!format.hasAlpha()) names.emplace_back(format.sample == Sample::F32 ? "a.pfm" : "a.pnm");
            if (format.sample == Sample::U8 && format.channels != 2) names.emplace_back("a.bmp");
            if (format.sample == Sample::U8 && format.channels > 2) names.emplace_back("a.webp");
            const Image image = noise(format);
            for (const std::string& name : names) {
                QCOMPARE(write({{image}}, name), "");
                COMPARE_IMAGES(written(name), image, kExact, name + ' ' + describe(format));
                COMPARE_IMAGES(readDocument(scratch_ / name).pages[0].image, image, kExact,
                               name + ' ' + describe(format));
            }
        }
    }

    void imagesOfManyBandsAreWhole() {
        const Image image = scene({701, 1203, 3});
        for (const std::string name : {"a.tif", "a.png", "a.bmp", "a.ppm"}) {
            write({{image}}, name);
            COMPARE_IMAGES(written(name), image, kExact, name);
        }
    }

    void floatKeepsEveryBit() {
        using Limits = std::numeric_limits<float>;
        const cv::Mat pixels = (cv::Mat_<float>(1, 5) << Limits::quiet_NaN(), -Limits::infinity(), -0.F, 1e-42F, 3e38F);
        convertFile(writeWithLibtiff(scratch_ / "in.tif", {{pixels}}), scratch_ / "a.tif");
        QCOMPARE(QByteArrayView(written("a.tif").pixels.data, 20).toByteArray(),
                 QByteArrayView(pixels.data, 20).toByteArray());
    }

    void signedSamplesAreSavedAsTheyCame() {
        for (const auto& [depth, type] :
             {std::pair{CV_8S, VIPS_FORMAT_CHAR}, {CV_16S, VIPS_FORMAT_SHORT}, {CV_32S, VIPS_FORMAT_INT}}) {
            cv::Mat pixels = (cv::Mat_<int>(1, 4) << -128, 127, -1, 100);
            pixels.convertTo(pixels, depth);
            QCOMPARE(convertFile(writeWithLibtiff(scratch_ / "in.tif", {{pixels}}), scratch_ / "a.tif",
                                 {"rotate:angle=180"}),
                     "");
            const VImage image = openWithVips(scratch_ / "a.tif");
            QCOMPARE(image.format(), type);
            QCOMPARE(std::vector<float>(fromVips(image).pixels), (std::vector<float>{100, -1, 127, -128}));
        }
    }

    void integersBecomeFloatWhereTheirTypeCannotHoldTheResult() {
        const cv::Mat pixels = (cv::Mat_<short>(1, 3) << -100, 0, 300);
        convertFile(writeWithLibtiff(scratch_ / "in.tif", {{pixels}}), scratch_ / "a.tif", {"depth:to=float"});
        QCOMPARE(std::vector<float>(written("a.tif").pixels), (std::vector<float>{0, 0.25, 1}));

        const cv::Mat peak = (cv::Mat_<int>(1, 3) << 0, 100, 0);
        const auto noSign = [](TIFF* file) { TIFFSetField(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT); };
        convertFile(writeWithLibtiff(scratch_ / "in.tif", {{peak, noSign}}), scratch_ / "a.tif", {"laplacian"});
        QVERIFY(!cv::checkRange(written("a.tif").pixels, true, nullptr, 0));
    }

    /// It ignores a predictor under Deflate, and shows noise.
    void aTiffIsOneThatImageJReads() {
        write({{scene({8, 8, 1, Sample::U16})}}, "a.tif");
        const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(TIFFOpen((scratch_ / "a.tif").c_str(), "r"), TIFFClose);
        std::uint16_t predictor = 0;
        TIFFGetFieldDefaulted(file.get(), TIFFTAG_PREDICTOR, &predictor);
        QCOMPARE(predictor, PREDICTOR_NONE);
        QVERIFY(!TIFFIsTiled(file.get()));
    }

    void aJpegOfManyBandsEqualsOneEncodedInOnePiece() {
        for (const auto& [format, quality] :
             {std::pair{Format{2001, 1611, 3}, 92}, {{701, 1203, 3}, 98}, {{1301, 1700, 1}, 60}, {{1, 1, 3}, 92}}) {
            const Image image = scene(format);
            write({{image}}, "a.jpg", quality == 92 ? std::nullopt : std::optional(quality));
            toVips(image).jpegsave(
                (scratch_ / "b.jpg").c_str(),
                VImage::option()
                    ->set("Q", quality)
                    ->set("subsample_mode", quality > 95 ? VIPS_FOREIGN_SUBSAMPLE_OFF : VIPS_FOREIGN_SUBSAMPLE_ON));
            COMPARE_IMAGES(written("a.jpg"), written("b.jpg"), kExact, describe(format));
        }
    }

    void aWebPIsLossyOnlyWhereThatIsAskedOrItsSourceWas() {
        const Image image = scene({64, 64, 3});
        write({{image}}, "a.webp", 50);
        QVERIFY(contentsOf(scratch_ / "a.webp").contains("VP8 "));
        write({{image, {.lossy = true}}}, "a.webp");
        QVERIFY(contentsOf(scratch_ / "a.webp").contains("VP8 "));
    }

    void everyPageOfAStackIsFilteredByItself() {
        const std::vector<Image> pages = {noise({20, 10}), noise({20, 10}, 2), noise({7, 30, 3, Sample::U16}),
                                          noise({5, 5, 1, Sample::F32})};
        std::vector<TiffPage> stack;
        stack.reserve(pages.size());
        for (const Image& page : pages) stack.push_back({page.pixels});
        QCOMPARE(convertFile(writeWithLibtiff(scratch_ / "in.tif", stack), scratch_ / "a.tif", {"gaussian"}), "");
        QCOMPARE(openWithVips(scratch_ / "a.tif").get_int("n-pages"), 4);
        for (int page = 0; page < 4; ++page)
            COMPARE_IMAGES(written("a.tif", page), onCpu("gaussian", pages[page]), kExact, std::to_string(page));
    }

    void anAnimationStaysOneInWebP() {
        const Image first = noise({9, 7, 4});
        QCOMPARE(write({{first, {.frameMilliseconds = 40, .loops = 3}}, {first, {.frameMilliseconds = 90}}}, "a.webp"),
                 "");
        const VImage image = openWithVips(scratch_ / "a.webp");
        QCOMPARE(image.get_array_int("delay"), (std::vector{40, 90}));
        QCOMPARE(image.get_int("loop"), 3);
    }

    void aStackBecomesNumberedFiles() {
        std::vector<Page> pages;
        for (int page = 1; page <= 10; ++page) pages.push_back({flat({2, 2}, page)});
        VERIFY_CONTAINS(write(pages, "stack.png"), "10 pages become numbered files");
        QCOMPARE(written("stack-01.png").pixels.data[0], 1);
        QCOMPARE(written("stack-10.png").pixels.data[0], 10);

        const Scratch other;
        putFile(other / "stack-07.png", "mine");
        QVERIFY_THROWS_EXCEPTION(FileExists, writeDocument({pages}, other / "stack.png"));
        QCOMPARE(other.names(), QStringList("stack-07.png"));
    }

    void deepSamplesAreScaledAndNotClipped() {
        const auto scaled = [&](const cv::Mat& pixels, const std::string& name) {
            const QString notes = write({{makeImage(pixels)}}, name);
            return notes.contains("scaled") ? std::vector<int>(written(name).pixels) : std::vector<int>();
        };
        QCOMPARE(scaled((cv::Mat_<ushort>(1, 3) << 0, 13107, 65535), "a.bmp"), (std::vector{0, 51, 255}));
        QCOMPARE(scaled((cv::Mat_<ushort>(1, 3) << 0, 819, 4095), "a.bmp"), (std::vector{0, 51, 255}));
        QCOMPARE(scaled((cv::Mat_<float>(1, 3) << -1000, -200, 3000), "a.png"), (std::vector{0, 13107, 65535}));
        QCOMPARE(scaled((cv::Mat_<float>(1, 2) << 0.2F, 0.6F), "a.bmp"), (std::vector{51, 153}));
    }

    void aDeclaredDepthIsKept() {
        putFile(scratch_ / "in.pgm", "P5 1 1 4095\n\1\2");
        convertFile(scratch_ / "in.pgm", scratch_ / "a.tif");
        convertFile(scratch_ / "a.tif", scratch_ / "a.pgm");
        QCOMPARE(contentsOf(scratch_ / "a.pgm"), "P5\n1 1\n4095\n\1\2");
    }

    void alphaIsFlattenedOnWhite() {
        const cv::Mat pixels = (cv::Mat_<cv::Vec4b>(1, 2) << cv::Vec4b(9, 9, 9, 0), cv::Vec4b(0, 100, 255, 51));
        VERIFY_CONTAINS(write({{makeImage(pixels)}}, "a.ppm"), "flattened on white");
        QCOMPARE(std::vector<int>(written("a.ppm").pixels.reshape(1)), (std::vector{255, 255, 255, 204, 224, 255}));

        const QString notes = write({{makeImage(cv::Mat(8, 8, CV_16UC2, cv::Scalar(4000, 0)))}}, "a.jpg");
        QCOMPARE(notes.count('\n'), 1);
        QCOMPARE(cv::mean(written("a.jpg").pixels)[0], 255);
    }

    void everyPixelTypeGoesIntoEveryFormat() {
        for (const Format& format : everyPixelType(16, 16)) {
            const Image grey = flat(format, 0.8 * fullScale(format.sample));
            for (const std::string name : {"a.jpg", "a.png", "a.webp", "a.bmp", "a.pgm", "a.ppm", "a.pfm", "a.pbm"}) {
                const QString notes = write({{grey}}, name);
                const Image result = written(name);
                const double mean = cv::mean(result.pixels)[0] / fullScale(result.format().sample);
                QVERIFY2(std::abs(mean - (name == "a.pbm" ? 1 : 0.8)) < 0.01, (name + ' ' + describe(format)).c_str());
                if (result.format().sample != format.sample) QVERIFY(!notes.isEmpty());
            }
        }
    }

    void aFormatThatIsOnlyReadBecomesPngOrTiff() {
        QCOMPARE(defaultOutputFormat(FileFormat::Heic, Sample::U8), FileFormat::Png);
        QCOMPARE(defaultOutputFormat(FileFormat::Fits, Sample::F32), FileFormat::Tiff);
        QCOMPARE(defaultOutputFormat(FileFormat::Jpeg, Sample::U8), FileFormat::Jpeg);
    }

    void tooLargeAnImageIsRefusedBeforeTheWork() {
        VERIFY_CONTAINS(errorOf([] { planWrite({{{{20'000, 1}}}}, "wide.webp"); }),
                        "wide.webp: WebP holds at most 16383");
    }

    /// Takes 9 GB of memory and 4.4 GB of disk.
    void aPageBeyondFourGibibytesBecomesBigTiff() {
        if (qEnvironmentVariableIntValue("WARPLIGHT_LARGE_TESTS") == 0)
            QSKIP("Set WARPLIGHT_LARGE_TESTS=1 to run this.");
        const Image tile = noise({50'001, 101, 1, Sample::U16});
        const Format format = tile.format().withSize(50'001, 101 * 431);
        {
            const cv::Mat pixels = allocatePixels(format);
            for (int y = 0; y < format.height; y += 101) tile.pixels.copyTo(pixels.rowRange(y, y + 101));
            write({{{pixels, tile.content}}}, "huge.tif");
        }
        QCOMPARE_GT(std::filesystem::file_size(scratch_ / "huge.tif"), std::uintmax_t{1} << 32U);
        const cv::Mat back = readDocument(scratch_ / "huge.tif").pages[0].image.pixels;
        QCOMPARE(describe(formatOf(back)), describe(format));
        for (int y = 0; y < format.height; y += 101)
            QCOMPARE(cv::norm(back.rowRange(y, y + 101), tile.pixels, cv::NORM_INF), 0);
    }

    void bigTiffDirectoriesAreValid() {
        using namespace tiff;
        const Layout layout{.bigTiff = true};
        Directory page{.exif = {{Tag::PixelXDimension, Field::integer(Type::Long, 2)}}};
        for (const auto& [tag, value] :
             {std::pair{Tag::Width, 2}, {Tag::Height, 1}, {Tag::BitsPerSample, 8}, {Tag::Photometric, 1}})
            page.main[tag] = Field::integer(Type::Short, value);
        page.main[Tag::StripOffsets] = Field::integer(Type::Long8, 16);
        page.main[Tag::StripByteCounts] = Field::integer(Type::Long8, 2);
        std::string bytes = header(layout, 18) + "\7\x09" + serialize(page, layout, 18, false);
        bytes += serialize(page, layout, bytes.size());
        putFile(scratch_ / "big.tif", QByteArray::fromStdString(bytes));
        QCOMPARE(std::vector<int>(written("big.tif", 1).pixels), (std::vector{7, 9}));
    }
};

WARPLIGHT_SUITE(WritingTest)

}  // namespace warplight::test

#include "writing_test.moc"
