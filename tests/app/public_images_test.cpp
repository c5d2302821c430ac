#include <opencv2/core.hpp>

#include "app/files/fit.h"
#include "app/files/read.h"
#include "tests/support/images.h"
#include "tests/support/messages.h"
#include "tests/support/program.h"
#include "tests/support/shared_images.h"

namespace warplight::test {
namespace {

/// Of R, G, B and A, as shares of the sample type's maximum. Grey is repeated, and a missing alpha is 1.
cv::Scalar meansOf(const Page& page, cv::Rect area) {
    const Format format = page.image.format();
    const std::optional<StoredType> stored = page.metadata.storedType;
    const double most = !stored ? fullScale(format.sample) : stored == StoredType::Int8 ? 127 : 32767;
    const cv::Scalar means = cv::mean(page.image.pixels(area)) / most;
    const int last = format.colourChannels() - 1;
    return {means[0], means[last / 2], means[last], format.hasAlpha() ? means[last + 1] : 1};
}

QByteArray sampleTypeOf(const Page& page) {
    if (page.metadata.storedType) return page.metadata.storedType == StoredType::Int8 ? "int8" : "int16";
    const Sample sample = page.image.format().sample;
    return sample == Sample::U8 ? "uint8" : sample == Sample::U16 ? "uint16" : "float32";
}

double distance(const cv::Scalar& means, const QByteArray& expected) {
    double furthest = 0;
    for (int channel = 0; channel < 4; ++channel)
        furthest = std::max(furthest, std::abs(means[channel] - expected.split(' ')[channel].toDouble()));
    return furthest;
}

}  // namespace

class PublicImagesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { REQUIRE_SHARED_IMAGES(); }

    void unusualLayoutsGiveTheSamePicture() {
        const Image plain = readDocument(sharedImages() / "tiff/shapes_uncompressed.tif").pages[0].image;
        for (const char* name :
             {"shapes_lzw_planar_10bps.tif", "shapes_lzw_tiled_planar.tif", "shapes_multi_color.tif"}) {
            std::vector<Page> pages = readDocument(sharedImages() / "tiff" / name).pages;
            if (pages.size() > 1) pages.erase(pages.begin() + 1);  // Dithered to a palette.
            for (const Page& page : pages)
                COMPARE_IMAGES(convert(page.image, plain.format()), plain, Tolerance{.outliers = 0.1}, name);
        }
    }

    void greyAndAlphaInSeparatePlanesAreNotScrambled() {
        const Image image = readDocument(sharedImages() / "tiff/minisblack-2c-8b-alpha.tiff").pages[0].image;
        QCOMPARE(image.pixels.at<cv::Vec2b>(1, 0)[1], 0);  // As tifffile reads it.
        QCOMPARE(qRound(cv::mean(image.pixels)[1] * 100), 12111);
    }

    void meetsItsVerdict_data() {
        QTest::addColumn<QByteArrayList>("row");
        for (const QByteArray& line : contentsOf(sharedImages() / "EXPECTED.tsv").split('\n').mid(1))
            if (const QByteArrayList row = line.split('\t'); row.size() > 1) QTest::newRow(row[0]) << row;
    }

    void meetsItsVerdict() {
        QFETCH(const QByteArrayList, row);
        const std::filesystem::path path = sharedImages() / row[0].toStdString();
        Document document;
        const QString error = errorOf([&] { document = readDocument(path); });
        if (row[1] == "survive" && !error.isEmpty()) {
            VERIFY_CONTAINS(error, row[0] + ": ");
            return;
        }
        QCOMPARE(error, "");

        const Page& page = document.pages.front();
        const Format format = page.image.format();
        QCOMPARE(describe(readHeader(path).pages.front().format), describe(format));
        if (row[1] == "survive") return;

        QCOMPARE(QSize(format.width, format.height), QSize(row[2].toInt(), row[3].toInt()));
        QCOMPARE(sampleTypeOf(page), row[4]);
        const double tolerance = row[1] == "read-cmyk" ? 0.15 : 0.01;
        QCOMPARE_LE(distance(meansOf(page, {0, 0, format.width, format.height}), row[5]), tolerance);
        QCOMPARE_LE(distance(meansOf(page, {0, 0, (format.width + 1) / 2, (format.height + 1) / 2}), row[6].trimmed()),
                    tolerance);
    }
};

WARPLIGHT_SUITE(PublicImagesTest)

}  // namespace warplight::test

#include "public_images_test.moc"
