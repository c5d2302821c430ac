#include <QImage>
#include <QXmlStreamReader>

#include "app/files/bytes.h"
#include "app/files/jpeg.h"
#include "app/files/png_chunks.h"
#include "app/files/tags/exif.h"
#include "app/files/tags/iptc.h"
#include "tests/app/other_codecs.h"

namespace warplight::test {
namespace {

using vips::VImage;

constexpr auto kXmp =
    "<?xpacket begin='' id='W5M0MpCehiHzreSzNTczkc9d'?>"
    "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
    "<rdf:Description xmlns:tiff='http://ns.adobe.com/tiff/1.0/' xmlns:exif='http://ns.adobe.com/exif/1.0/'"
    " xmlns:xmp='http://ns.adobe.com/xap/1.0/' tiff:Orientation='6' exif:GPSLatitude='48,8.2N' xmp:Label='Grün &amp; "
    "blau'>"
    "<exif:PixelXDimension>60</exif:PixelXDimension><exif:GPSLongitude>11,34.5E</exif:GPSLongitude>"
    "<xmp:Thumbnails><rdf:Alt><rdf:li>old picture</rdf:li></rdf:Alt></xmp:Thumbnails>"
    "</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end='w'?>";

constexpr auto kOme =
    "<?xml version='1.0' encoding='UTF-8'?>"
    "<OME xmlns='http://www.openmicroscopy.org/Schemas/OME/2016-06' UUID='urn:uuid:1'><Experimenter ID='E' "
    "LastName='Surname'/>"
    "<Image ID='I'><Pixels ID='P' SizeX='60' SizeY='40' SizeC='1' SizeZ='2' Type='uint16' PhysicalSizeX='0.25' "
    "PhysicalSizeY='0.5'>"
    "<TiffData IFD='0'><UUID FileName='in.tif'>urn:uuid:1</UUID></TiffData></Pixels></Image></OME>";

/// A caption and a city.
QByteArray iptc() { return QByteArray::fromHex("1c02780005") + "Hello" + QByteArray::fromHex("1c025a0005") + "Paris"; }

QByteArray profile(const char* name) {
    const VImage any = toVips(flat({1, 1, 3}, 0)).icc_export(VImage::option()->set("output_profile", name));
    return blobOf(any, VIPS_META_ICC_NAME);
}

/// 60x40 as stored, turned by its EXIF and XMP, with a position and a thumbnail.
QByteArray cameraJpeg() {
    VImage image = toVips(scene({60, 40, 3})).copy(VImage::option()->set("xres", 300 / 25.4)->set("yres", 150 / 25.4));
    const auto setBlob = [&](const char* name, const QByteArray& bytes) {
        vips_image_set_blob_copy(image.get_image(), name, bytes.constData(), bytes.size());
    };
    image.set("orientation", 6);
    image.set("exif-ifd0-Make", "Maker");
    image.set("exif-ifd2-ExposureTime", "1/3");
    image.set("exif-ifd3-GPSLatitude", "48/1 8/1 12345/1000");
    setBlob("jpeg-thumbnail-data", encodeWithVips(toVips(flat({8, 8}, 0)), ".jpg[keep=none]"));
    setBlob(VIPS_META_ICC_NAME, profile("p3"));
    setBlob(VIPS_META_XMP_NAME, kXmp);
    setBlob(VIPS_META_IPTC_NAME, QByteArray("Photoshop 3.0\0", 14).append(photoshopResourcesOf(iptc())));
    return encodeWithVips(image, ".jpg");
}

bool isWellFormed(const QByteArray& xml) {
    QXmlStreamReader reader(xml);
    while (!reader.atEnd()) reader.readNext();
    return !reader.hasError();
}

QString descriptionOf(const std::filesystem::path& path) { return openWithVips(path).get_string("image-description"); }

}  // namespace

class MetadataTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    std::filesystem::path camera_ = scratch_ / "camera.jpg";

    std::filesystem::path stackWith(const char* description) {
        const cv::Mat pixels = scene({60, 40, 1, Sample::U16}).pixels;
        const auto calibrate = [=](TIFF* file) {
            TIFFSetField(file, TIFFTAG_IMAGEDESCRIPTION, description);
            TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
            TIFFSetField(file, TIFFTAG_XRESOLUTION, 6.25);
            TIFFSetField(file, TIFFTAG_YRESOLUTION, 6.25);
        };
        return writeWithLibtiff(scratch_ / "in.tif", {{pixels, calibrate}, {pixels}});
    }

private Q_SLOTS:
    void initTestCase() {
        putFile(camera_, cameraJpeg());
        QVERIFY(!blobOf(openWithVips(camera_), "jpeg-thumbnail-data").isEmpty());
    }

    void staysAndStaysTrue_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"a.jpg", "a.png", "a.webp", "a.tif"}) QTest::newRow(name) << name;
    }
    void staysAndStaysTrue() {
        QFETCH(const QString, name);
        const auto path = scratch_ / name.toStdString();
        const bool holdsIptc = name == "a.jpg" || name == "a.tif";
        QCOMPARE(convertFile(camera_, path), holdsIptc ? "" : "not kept: IPTC");

        VImage image = openWithVips(path);
        QCOMPARE(image.width(), 40);
        QCOMPARE(vips_image_get_orientation(image.get_image()), 1);
        if (name == "a.webp") {
            QCOMPARE(exifField(image, "exif-ifd0-XResolution"), "150/1");
        } else {
            QCOMPARE(QSizeF(image.xres() * 25.4, image.yres() * 25.4).toSize(), QSize(150, 300));
        }
        QCOMPARE(blobOf(image, VIPS_META_ICC_NAME), profile("p3"));
        QCOMPARE(blobOf(image, VIPS_META_IPTC_NAME).contains(iptc()), holdsIptc);

        const QByteArray xmp = blobOf(image, VIPS_META_XMP_NAME);
        QVERIFY(isWellFormed(xmp));
        for (const char* part : {R"(tiff:Orientation="1")", "Dimension>40<", "Grün &amp; blau", "48,8.2N"})
            VERIFY_CONTAINS(xmp, part);
        QVERIFY(!xmp.contains("old picture"));

        if (name == "a.tif") {  // libvips shows no TIFF's EXIF.
            convertFile(path, scratch_ / "back.jpg");
            image = openWithVips(scratch_ / "back.jpg");
        }
        QCOMPARE(exifField(image, "exif-ifd0-Make"), "Maker");
        QCOMPARE(exifField(image, "exif-ifd2-ExposureTime"), "1/3");
        QCOMPARE(exifField(image, "exif-ifd2-PixelXDimension"), "40");
        QCOMPARE(exifField(image, "exif-ifd3-GPSLatitude"), "48/1 8/1 12345/1000");
        QVERIFY(blobOf(image, "jpeg-thumbnail-data").isEmpty());
    }

    void isReadFromEveryFormatThatHoldsIt() {
        for (const char* suffix : {".png", ".webp", ".avif[effort=0]", ".jxl[effort=1]"}) {
            const auto path = putFile(scratch_ / "other", encodeWithVips(openWithVips(camera_), suffix));
            convertFile(path, scratch_ / "a.jpg");
            const VImage image = openWithVips(scratch_ / "a.jpg");
            QCOMPARE(image.width(), openWithVips(path).autorot().width());
            QCOMPARE(exifField(image, "exif-ifd0-Orientation"), "1");
            QCOMPARE(exifField(image, "exif-ifd0-Make"), "Maker");
            VERIFY_CONTAINS(blobOf(image, VIPS_META_XMP_NAME), "blau");
            QVERIFY(!blobOf(image, VIPS_META_ICC_NAME).isEmpty());
        }
    }

    void libtiffFindsTheExif() {
        convertFile(camera_, scratch_ / "a.tif");
        const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(TIFFOpen((scratch_ / "a.tif").c_str(), "r"), TIFFClose);
        std::uint64_t offset = 0;
        float exposure = 0;
        QVERIFY(TIFFGetField(file.get(), TIFFTAG_EXIFIFD, &offset) && TIFFReadEXIFDirectory(file.get(), offset));
        QVERIFY(TIFFGetField(file.get(), EXIFTAG_EXPOSURETIME, &exposure));
        QCOMPARE(exposure, 1.F / 3);
    }

    void whatHasNoPlaceIsNamed() {
        QCOMPARE(convertFile(camera_, scratch_ / "a.bmp"), "not kept: the colour profile, EXIF, XMP, IPTC");
        QCOMPARE(QImage((scratch_ / "a.bmp").c_str()).dotsPerMeterY(), 11811);
        VERIFY_CONTAINS(convertFile(camera_, scratch_ / "a.ppm"), "the resolution");
        VERIFY_CONTAINS(convertFile(stackWith(kOme), scratch_ / "a.png"), "calibration");
        const Header longXmp{{{{1, 1}, {.xmp = "<a>" + QByteArray(70'000, 'x') + "</a>"}}}};
        QCOMPARE(planWrite(longXmp, "a.jpg").notes, std::vector<std::string>{"not kept: XMP"});
    }

    void stripGpsRemovesTheLocationEverywhere() {
        convertFile(camera_, scratch_ / "a.jpg", {}, {.strip = Strip::Gps});
        const QByteArray bytes = contentsOf(scratch_ / "a.jpg");
        for (const char* trace : {"GPS", "Paris"}) QVERIFY2(!bytes.contains(trace), trace);
        for (const char* trace : {"Maker", "Hello", "blau"}) QVERIFY2(bytes.contains(trace), trace);
        const VImage image = openWithVips(scratch_ / "a.jpg");
        QCOMPARE(exifField(image, "exif-ifd3-GPSLatitude"), "");
        QCOMPARE(blobOf(image, VIPS_META_ICC_NAME), profile("p3"));
    }

    void stripAllKeepsOnlyProfileAndScale() {
        for (const char* name : {"a.jpg", "a.png", "a.tif", "a.webp"}) {
            convertFile(camera_, scratch_ / name, {}, {.strip = Strip::All});
            for (const char* trace : {"GPS", "Paris", "Maker", "Hello", "blau"})
                QVERIFY2(!contentsOf(scratch_ / name).contains(trace), name);
            QCOMPARE(blobOf(openWithVips(scratch_ / name), VIPS_META_ICC_NAME), profile("p3"));
        }
        convertFile(stackWith(kOme), scratch_ / "a.tif", {}, {.strip = Strip::All});
        VERIFY_CONTAINS(descriptionOf(scratch_ / "a.tif"), R"(PhysicalSizeX="0.25")");
        QVERIFY(!contentsOf(scratch_ / "a.tif").contains("Surname"));
    }

    void aProfileNeverLandsOnPixelsOfAnotherKind() {
        VERIFY_CONTAINS(convertFile(camera_, scratch_ / "a.jpg", {"grayscale"}), "colour profile");
        QVERIFY(blobOf(openWithVips(scratch_ / "a.jpg"), VIPS_META_ICC_NAME).isEmpty());

        const VImage cmyk = toVips(scene({8, 8, 3})).icc_export(VImage::option()->set("output_profile", "cmyk"));
        VERIFY_CONTAINS(convertFile(putFile(scratch_ / "inks.jpg", encodeWithVips(cmyk, ".jpg")), scratch_ / "a.jpg"),
                        "CMYK");
        QVERIFY(blobOf(openWithVips(scratch_ / "a.jpg"), VIPS_META_ICC_NAME).isEmpty());
    }

    void aLongProfileSpansJpegSegments() {
        const QByteArray icc = profile("p3").leftJustified(150'000, 'x');
        writeDocument({{{scene({8, 8, 3}), {.icc = icc}}}}, scratch_ / "long.jpg");
        QCOMPARE(blobOf(openWithVips(scratch_ / "long.jpg"), VIPS_META_ICC_NAME), icc);
        QCOMPARE(readHeader(scratch_ / "long.jpg").pages[0].metadata.icc, icc);
    }

    void resizeKeepsThePhysicalScale() {
        for (const char* name : {"a.jpg", "a.png", "a.tif"}) {
            convertFile(camera_, scratch_ / name, {"resize:scale=0.25"});
            QCOMPARE(qRound(openWithVips(scratch_ / name).xres() * 254), 375);
        }
    }

    void anImageJCalibrationFollowsThePixels() {
        const char* description = "ImageJ=1.53c\nimages=2\nslices=2\nunit=micron\nspacing=0.7\nmin=0.0\nmax=900.0\n";
        QCOMPARE(convertFile(stackWith(description), scratch_ / "a.tif", {"resize:scale=0.5"}), "");
        QCOMPARE(descriptionOf(scratch_ / "a.tif"), description);
        const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(TIFFOpen((scratch_ / "a.tif").c_str(), "r"), TIFFClose);
        std::uint16_t unit = 0;
        float resolution = 0;
        TIFFGetField(file.get(), TIFFTAG_RESOLUTIONUNIT, &unit);
        TIFFGetField(file.get(), TIFFTAG_XRESOLUTION, &resolution);
        QCOMPARE(unit, RESUNIT_NONE);
        QCOMPARE(resolution, 3.125F);

        convertFile(scratch_ / "in.tif", scratch_ / "a.tif", {"depth:to=8"});
        QVERIFY(!descriptionOf(scratch_ / "a.tif").contains("max="));
        convertFile(scratch_ / "in.tif", scratch_ / "a.tif", {"equalize"});
        QCOMPARE(descriptionOf(scratch_ / "a.tif"), "ImageJ=1.53c\nimages=2\nslices=2\nunit=micron\nspacing=0.7\n");
    }

    void onePageOfAnImageJStackClaimsNoOthers() {
        Document document = readDocument(stackWith("ImageJ=1.53c\nimages=2\nslices=2\nunit=micron\n"));
        document.pages.pop_back();
        writeDocument(document, scratch_ / "one.tif");
        QCOMPARE(descriptionOf(scratch_ / "one.tif"), "ImageJ=1.53c\nunit=micron\n");
    }

    void privateFieldsAndSegmentsAreNamed() {
        const auto addField = [](TIFF* file) { TIFFSetField(file, TIFFTAG_PIXAR_TEXTUREFORMAT, "Private"); };
        const auto tiff = writeWithLibtiff(scratch_ / "in.tif", {{noise({2, 2}).pixels, addField}});
        QCOMPARE(convertFile(tiff, scratch_ / "a.tif"), "not kept: TIFF field 33302");

        const auto jpeg =
            putFile(scratch_ / "in.jpg", contentsOf(camera_).insert(2, QByteArray::fromHex("ffeb00044a50")));
        QCOMPARE(convertFile(jpeg, scratch_ / "a.jpg"),
                 "not kept: extra data that a camera or program put in the JPEG");
    }

    void aCommentDoesNotDisplaceACaption() {
        const Metadata metadata{
            .exif = exifFrom({.main = {{tiff::Tag::Description, {tiff::Type::Ascii, {"Caption", 8}}}}}),
            .description = "Made by an editor"};
        QCOMPARE(writeDocument({{{noise({2, 2}), metadata}}}, scratch_ / "caption.tif").notes,
                 std::vector<std::string>{"not kept: the comment"});
        QCOMPARE(descriptionOf(scratch_ / "caption.tif"), "Caption");
    }

    void aBitmapsProfileIsRead() {
        QImage image(4, 4, QImage::Format_RGB888);
        image.fill(Qt::red);
        image.save((scratch_ / "in.bmp").c_str());
        const QByteArray icc = profile("p3");
        QByteArray bytes = contentsOf(scratch_ / "in.bmp").insert(54, 84, '\0');  // Now the header of version 5.
        const qsizetype end = bytes.size();
        for (const auto& [offset, value] :
             {std::pair<int, qsizetype>{10, 138}, {14, 124}, {126, end - 14}, {130, icc.size()}})
            qToLittleEndian<quint32>(value, bytes.data() + offset);
        convertFile(putFile(scratch_ / "in.bmp", bytes.replace(70, 4, "DEBM") + icc), scratch_ / "a.png");
        QCOMPARE(blobOf(openWithVips(scratch_ / "a.png"), VIPS_META_ICC_NAME), icc);
    }

    void anOmeDescriptionFollowsThePixels() {
        convertFile(stackWith(kOme), scratch_ / "a.tif", {"resize:scale=0.5", "rotate:angle=90", "depth:to=8"});
        const QString description = descriptionOf(scratch_ / "a.tif");
        QVERIFY(isWellFormed(description.toUtf8()));
        for (const char* part : {R"( SizeX="20")", R"( SizeY="30")", R"(SizeZ="2")", R"(Type="uint8")",
                                 R"(PhysicalSizeX="1")", R"(PhysicalSizeY="0.5")", "Surname"})
            VERIFY_CONTAINS(description, part);
        QVERIFY(!description.contains("in.tif"));
    }

    void aTifffileShapeFollowsThePixels() {
        convertFile(stackWith(R"({"shape": [2, 40, 60]})"), scratch_ / "a.tif", {"crop:width=7"});
        QCOMPARE(descriptionOf(scratch_ / "a.tif"), R"({"shape":[2,40,7]})");
        convertFile(stackWith(R"({"gain": 3, "shape": [4800]})"), scratch_ / "a.tif", {"crop:width=7"});
        QCOMPARE(descriptionOf(scratch_ / "a.tif"), R"({"gain":3})");
    }

    void aMakerNoteStaysAtItsOffset() {
        const tiff::Field note{tiff::Type::Undefined, "Offsets in here count from the header", true, 900};
        Metadata metadata{.exif = exifFrom({.exif = {{tiff::Tag::MakerNote, note}}}), .resolution = Resolution{72, 72}};
        updateExif(metadata, {1, 1}, false);
        QCOMPARE(metadata.exif.indexOf(note.bytes), 900);
        QVERIFY(metadata.exif.startsWith("MM"));
    }

    void pngTextsAndColourChunksStay() {
        QImage image(4, 4, QImage::Format_RGB888);
        image.fill(Qt::red);
        image.setText("Author", "Jürgen");
        image.setText("Comment", "写真");
        image.save((scratch_ / "in.png").c_str());
        const std::string gamma = pngChunk("gAMA", bigEndianBytes<std::uint32_t>(100'000));
        putFile(scratch_ / "in.png", contentsOf(scratch_ / "in.png").insert(33, gamma));

        QCOMPARE(convertFile(scratch_ / "in.png", scratch_ / "a.png"), "");
        const QImage result((scratch_ / "a.png").c_str());
        QCOMPARE(result.text("Author"), "Jürgen");
        QCOMPARE(result.text("Comment"), "写真");
        QVERIFY(contentsOf(scratch_ / "a.png").contains(gamma));
        QCOMPARE(convertFile(scratch_ / "in.png", scratch_ / "a.jpg"),
                 "not kept: the PNG's texts, the PNG's gamma and primaries");
    }

    void anotherEncodersJpegGetsTheSameMetadata() {
        convertFile(camera_, scratch_ / "a.jpg", {}, {.strip = Strip::Gps});
        const QByteArray encoded = encodeWithVips(toVips(scene({40, 60, 3})), ".jpg");
        const auto [head, body] =
            withMetadata(encoded, {{40, 60, 3}, readJpegHeader(contentsOf(camera_)).metadata}, Strip::Gps);
        QVERIFY(contentsOf(scratch_ / "a.jpg").startsWith(head));
        const auto path = putFile(scratch_ / "b.jpg", QByteArray::fromStdString(head).append(body));
        QCOMPARE(fromVips(openWithVips(path)).pixels.rows, 60);
    }
};

WARPLIGHT_SUITE(MetadataTest)

}  // namespace warplight::test

#include "metadata_test.moc"
