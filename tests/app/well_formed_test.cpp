#include "gpu/jpeg/well_formed.h"

#include <QRandomGenerator>

#include "tests/support/images.h"
#include "tests/support/jpegs.h"
#include "tests/support/suite.h"

namespace warplight::test {

class WellFormedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void acceptsBaselineFilesAndKeepsTheirPixels() {
        for (const Format format : {Format{1, 1, 1}, {17, 9, 3}, {70, 33, 1}, {130, 67, 3}}) {
            for (const JpegStyle& style : styles()) {
                for (const Image& source : {scene(format), noise(format), flat(format, 200)}) {
                    const QByteArray file = encodeJpeg(source, style) + "a trailer";
                    const auto jpeg = gpu::WellFormedJpeg::from(octetsOf(file));
                    QVERIFY2(jpeg && jpeg->format() == format, describe(format).c_str());
                    COMPARE_IMAGES(decodeJpeg(streamOf(*jpeg)), decodeJpeg(file), kExact, describe(format));
                }
            }
        }
    }

    void refusesProgressiveFiles() { QVERIFY(!accepts(encodeJpeg(scene({40, 40, 3}), {.progressive = true}))); }

    void refusesEveryTruncationEvenWithAnEndMarker() {
        for (const JpegStyle& style : styles()) {
            const QByteArray file = encodeJpeg(scene({24, 20, 3}), style).chopped(2);
            for (qsizetype size = 0; size < file.size(); ++size)
                QVERIFY2(!accepts(file.first(size)) && !accepts(file.first(size) + "\xFF\xD9"),
                         QByteArray::number(size));
        }
    }

    void libjpegFindsNoFaultInAnyMutantThatItAccepts() {
        int accepted = 0;
        for (const JpegStyle& style : styles()) checkMutants(encodeJpeg(scene({40, 24, 3}), style), 500, accepted);
        QVERIFY(accepted > 0);  // Such as another quantization step.
    }

    void longScansAreCheckedInPartsWithoutAGap() {
        int accepted = 0;
        for (const Image& source : {noise({320, 300, 3}), noise({400, 300, 1}), scene({800, 600, 3})}) {
            for (const JpegStyle& style : {JpegStyle{.quality = 100}, JpegStyle{.quality = 95, .optimized = true},
                                           JpegStyle{.restartInterval = 37}}) {
                const QByteArray file = encodeJpeg(source, style);
                QVERIFY(accepts(file));
                checkMutants(file, 30, accepted);
                // Sixteen ones are no code, and there are more of them here than any symbol can swallow.
                for (qsizetype at = 1000; at < file.size() - 2; at += file.size() / 50)
                    QVERIFY(!accepts(QByteArray(file).insert(at, QByteArray("\xFF\0", 2).repeated(6))));
            }
        }
        QVERIFY(accepted > 0);  // Such as other coefficients of the same length.
    }

private:
    static void checkMutants(const QByteArray& original, int trials, int& accepted) {
        const QByteArray file = streamOf(*gpu::WellFormedJpeg::from(octetsOf(original)));
        QRandomGenerator random(1);
        for (int trial = 0; trial < trials; ++trial) {
            QByteArray mutant = file;
            const qsizetype at = random.bounded(mutant.size());
            const QByteArray replacement(trial % 3, static_cast<char>(random.bounded(256)));
            mutant.replace(at, trial % 2 == 0 ? replacement.size() : random.bounded(4), replacement);
            const auto jpeg = mutant == file ? std::nullopt : gpu::WellFormedJpeg::from(octetsOf(mutant));
            if (!jpeg) continue;
            ++accepted;
            QVERIFY_THROWS_NO_EXCEPTION(QVERIFY(decodeJpeg(streamOf(*jpeg)).format() == jpeg->format()));
        }
    }

    static std::vector<JpegStyle> styles() {
        return {
            {}, {.quality = 100, .halvesChroma = false}, {.optimized = true}, {.quality = 20, .restartInterval = 1}};
    }
    static bool accepts(const QByteArray& file) { return gpu::WellFormedJpeg::from(octetsOf(file)).has_value(); }
    static QByteArray streamOf(const gpu::WellFormedJpeg& jpeg) { return QByteArrayView(jpeg.bytes()).toByteArray(); }
};

WARPLIGHT_SUITE(WellFormedTest)

}  // namespace warplight::test

#include "well_formed_test.moc"
