#include <opencv2/core.hpp>

#include "app/engine/transfer.h"
#include "gpu/jpeg/codec.h"
#include "tests/support/images.h"
#include "tests/support/jpegs.h"
#include "tests/support/program.h"
#include "tests/support/shared_images.h"

namespace warplight::test {

class JpegCodecTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() {
        REQUIRE_GPU();
        stream_.emplace();
        codec_.emplace(stream_->device());
    }

    void cleanup() {
        codec_.reset();
        stream_.reset();
    }

    void decodesAsLibjpegDoes() {
        for (const Format& format : formats()) {
            for (const JpegStyle& style : {JpegStyle{}, JpegStyle{.halvesChroma = false, .optimized = true},
                                           JpegStyle{.quality = 30, .restartInterval = 3}}) {
                const auto jpeg = encodeJpeg(scene(format), style);
                QVERIFY(gpu::WellFormedJpeg::from(octetsOf(jpeg)));
                compareDecoders(jpeg, describe(format) + " at " + std::to_string(style.quality));
            }
        }
    }

    void decodesPublicImagesAsLibjpegDoes() {
        REQUIRE_SHARED_IMAGES();
        int compared = 0;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedImages())) {
            const QByteArray file = contentsOf(entry.path());
            if (!gpu::WellFormedJpeg::from(octetsOf(file))) continue;
            compareDecoders(file, entry.path().filename(), true);
            ++compared;
        }
        QVERIFY(compared > 0);
    }

    void encodesAsWellAsLibjpegDoes() {
        for (const Format& format : formats()) {
            for (const gpu::JpegEncoding encoding : {gpu::JpegEncoding{92, true}, {98, false}, {40, true}}) {
                const Image source = scene(format);
                const QByteArray ours = encode(source, encoding);
                const QByteArray theirs = encodeJpeg(source, {encoding.quality, encoding.halvesChroma});
                const auto error = [&](const QByteArray& jpeg) {
                    return cv::norm(decodeJpeg(jpeg).pixels, source.pixels) / std::sqrt(format.bytes());
                };
                QCOMPARE_LE(error(ours), error(theirs) * 1.05 + 0.5);
                QCOMPARE_LE(ours.size(), theirs.size() * 1.05);
            }
        }
    }

    void encodesNoiseThatGrows() {
        for (const int channels : {1, 3}) {
            const Image source = noise({640, 480, channels});
            const QByteArray jpeg = encode(source, {100, false});
            QVERIFY(jpeg.size() > static_cast<qsizetype>(source.format().bytes()));
            QVERIFY(cv::norm(decodeJpeg(jpeg).pixels, source.pixels, cv::NORM_INF) <= 5);
        }
    }

private:
    static std::vector<Format> formats() {
        std::vector<Format> all;
        for (const cv::Size size :
             {cv::Size(1, 1), {2, 2}, {3, 70}, {70, 1}, {17, 9}, {64, 64}, {333, 211}, {20000, 9}})
            for (const int channels : {1, 3}) all.push_back({size.width, size.height, channels});
        return all;
    }

    QByteArray encode(const Image& source, const gpu::JpegEncoding& encoding) {
        const DeviceImage planes = upload(source, *stream_);
        stream_->wait();
        return QByteArray::fromStdString(codec_->encode(planes.pixels.view(), encoding));
    }

    void compareDecoders(const QByteArray& file, const std::string& name, bool logs = false) {
        const Image expected = decodeJpeg(file);
        for (const auto preferred : {gpu::JpegDecoder::Hardware, gpu::JpegDecoder::GpuHuffman}) {
            const auto [pixels, decoder] =
                codec_->decode(*gpu::WellFormedJpeg::from(octetsOf(file)), *stream_, preferred);
            const cv::Mat actual = download({pixels, {}}, *stream_).pixels;
            const double most = cv::norm(actual, expected.pixels, cv::NORM_INF);
            const double mean = cv::norm(actual, expected.pixels, cv::NORM_L1) / expected.format().bytes();
            if (logs)
                qInfo("%s, %s: at most %g, on average %.3f", name.c_str(),
                      decoder == gpu::JpegDecoder::Hardware ? "hardware" : "GPU Huffman", most, mean);
            QVERIFY2(most <= 4, name.c_str());
        }
    }

    std::optional<gpu::Stream> stream_;
    std::optional<gpu::JpegCodec> codec_;
};

WARPLIGHT_SUITE(JpegCodecTest)

}  // namespace warplight::test

#include "jpeg_codec_test.moc"
