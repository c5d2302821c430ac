#include "app/image/patch.h"

#include <limits>

#include <opencv2/core.hpp>

#include "app/engine/transfer.h"
#include "gpu/display/patch.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"

namespace warplight::test {
namespace {

/// Of `one`, or of its difference from `other`, on the back end of the current row.
cv::Mat4f patchOf(const PatchArea& area, const Image& one, const Image& other = {}) {
    const bool mean = other.pixels.empty();
    if (!isGpuRow()) return mean ? meanPatch(one, area) : differencePatch(one, other, area);
    const gpu::Stream stream;
    const auto source = [](const DeviceImage& image) {
        return gpu::texelSource(image.pixels.view(), image.content.levels);
    };
    const DeviceImage first = upload(one, stream);
    const DeviceImage second = mean ? first : upload(other, stream);
    const gpu::Buffer texels = mean ? gpu::meanPatch(source(first), area, stream)
                                    : gpu::differencePatch(source(first), source(second), area, stream);
    cv::Mat4f patch(area.down.count, area.across.count);
    gpu::copyBytes(texels.data(), patch.data, texels.bytes(), stream);
    stream.wait();
    return patch;
}

double bell(double distance) {
    return std::abs(distance) < 1 ? 1 - distance * distance * (3 - 2 * std::abs(distance)) : 0;
}

cv::Vec4d bellMean(const Image& image, cv::Point2d centre, cv::Point2d step) {
    const Format format = image.format();
    cv::Mat unit;
    image.pixels.convertTo(unit, CV_64F, 1 / fullScale(format.sample));
    cv::Vec4d sum;
    double total = 0;
    for (int y = 0; y < format.height; ++y) {
        for (int x = 0; x < format.width; ++x) {
            const double* pixel = unit.ptr<double>(y, x);
            const int next = format.channels < 3 ? 0 : 1;
            const double weight = bell((x + 0.5 - centre.x) / step.x) * bell((y + 0.5 - centre.y) / step.y);
            sum += weight * (format.hasAlpha() ? pixel[format.channels - 1] : 1) *
                   cv::Vec4d(pixel[0], pixel[next], pixel[2 * next], 1);
            total += weight;
        }
    }
    return sum / total;
}

}  // namespace

class PatchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addBackendRows(); }
    void init() { REQUIRE_BACKEND(); }

    void meanIsUnderABell() {
        for (const Format& format : everyPixelType(37, 23)) {
            const Image image = noise(format);
            for (const PatchArea& area :
                 {PatchArea{{37, 30, 7}, {23, 0, 5}}, {{11, 0, 11}, {7, 2, 5}}, {{1, 0, 1}, {1, 0, 1}}}) {
                const cv::Mat4f patch = patchOf(area, image);
                const cv::Point2d step(37. / area.across.reduced, 23. / area.down.reduced);
                for (int y = 0; y < patch.rows; ++y) {
                    for (int x = 0; x < patch.cols; ++x) {
                        const cv::Point2d centre((area.across.first + x + 0.5) * step.x,
                                                 (area.down.first + y + 0.5) * step.y);
                        QVERIFY2(cv::norm(cv::Vec4d(patch(y, x)) - bellMean(image, centre, step)) < 1e-4,
                                 describe(format).c_str());
                    }
                }
            }
        }
    }

    void levelsAreBlackAndWhiteAndNanIsClear() {
        const cv::Mat1f samples({1, 3}, {-10.F, 50.F, std::numeric_limits<float>::quiet_NaN()});
        const cv::Mat4f patch = patchOf({{3, 0, 3}, {1, 0, 1}}, makeImage(samples, Levels{-10, 22}));
        QCOMPARE(patch(0), cv::Vec4f(0, 0, 0, 1));
        QCOMPARE(patch(1), cv::Vec4f(1.875F, 1.875F, 1.875F, 1));
        QCOMPARE(patch(2), cv::Vec4f());
    }

    void oneWrongPixelShowsAtAnyZoom() {
        const Image one = flat({101, 67, 1, Sample::F32}, 0);
        for (const cv::Point wrong : {cv::Point(0, 0), {50, 33}, {100, 66}}) {
            const Image other = flat({101, 67, 3}, 0);
            cv::Mat3b(other.pixels)(wrong)[1] = 51;
            const cv::Scalar sum = cv::sum(patchOf({{7, 0, 7}, {5, 0, 5}}, one, other));
            QCOMPARE_LT(cv::norm(sum - cv::Scalar(0, 0.2, 0, 35)), 1e-6);
        }
    }
};

WARPLIGHT_SUITE(PatchTest)

}  // namespace warplight::test

#include "patch_test.moc"
