#include "app/engine/transfer.h"

#include <opencv2/core.hpp>

#include "tests/support/images.h"
#include "tests/support/suite.h"

namespace warplight::test {

class TransferTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { REQUIRE_GPU(); }

    void uploadGivesOnePlaneForEachChannel() {
        const gpu::Stream stream;
        for (const Format& format : everyPixelType(67, 5)) {
            const Image source = noise(format);
            const DeviceImage uploaded = upload(source, stream);
            for (int channel = 0; channel < format.channels; ++channel) {
                const gpu::View plane = uploaded.pixels.view().planes(channel, 1);
                std::vector<std::byte> bytes(plane.planeStride);
                gpu::copyBytes(plane.data, bytes.data(), bytes.size(), stream);
                stream.wait();
                cv::Mat expected;
                cv::extractChannel(source.pixels, expected, channel);
                const cv::Mat actual(expected.size(), expected.type(), bytes.data(), plane.pitch);
                QCOMPARE(cv::norm(actual, expected, cv::NORM_INF), 0.);
            }
        }
    }

    void roundTripKeepsEverySample() {
        const gpu::Stream stream;
        std::vector<Format> formats = {{1200, 1100, 4, Sample::F32}};  // Three slices.
        for (const cv::Size size : awkwardSizes())
            std::ranges::copy(everyPixelType(size.width, size.height), std::back_inserter(formats));
        for (const Format& format : formats) {
            const Image source = noise(format);
            QCOMPARE(cv::norm(download(upload(source, stream), stream).pixels, source.pixels, cv::NORM_INF), 0.);
        }
    }
};

WARPLIGHT_SUITE(TransferTest)

}  // namespace warplight::test

#include "transfer_test.moc"
