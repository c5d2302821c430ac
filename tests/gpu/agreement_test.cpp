// The GPU against the CPU, for every filter of the catalog.

#include <array>
#include <future>
#include <limits>

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/engine/transfer.h"
#include "app/filters/catalog.h"
#include "tests/support/images.h"
#include "tests/support/large_images.h"
#include "tests/support/steps.h"
#include "tests/support/suite.h"

namespace warplight::test {
namespace {

/// Runs steps on both back ends, and gathers the first few disagreements.
class Agreement {
public:
    void check(const Step& step, const Image& source) { check(step, source, upload(source, stream)); }

    void check(const Step& step, const Image& source, const DeviceImage& uploaded) {
        if (!suits(step, source)) return;
        ++checked_;
        const Image actual = download(runOnGpu(step, uploaded, stream), stream);
        const std::string fault = mismatch(actual, runOnCpu(step, source), step.filter->tolerance);
        if (!fault.empty() && ++failed_ <= 4)
            faults_ += "\n" + formatStep(step).substr(0, 80) + " on " + describe(source.format()) + " gives " + fault;
    }

    void verify() const {
        QVERIFY(checked_ > 0);
        QVERIFY2(failed_ == 0,
                 (std::to_string(failed_) + " of " + std::to_string(checked_) + " differ" + faults_).c_str());
    }

    const gpu::Stream stream;

private:
    int checked_ = 0;
    int failed_ = 0;
    std::string faults_;
};

/// Goes through the awkward sizes, as a scene and as noise.
Image awkwardImage(const Format& type, int turn) {
    static const std::vector<cv::Size> sizes = awkwardSizes();
    const cv::Size size = sizes[turn % sizes.size()];
    const Format format = type.withSize(size.width, size.height);
    return turn / sizes.size() % 2 == 0 ? scene(format, turn + 1) : noise(format, turn + 1);
}

Image rescaled(const Image& image, double factor, double offset = 0) {
    cv::Mat pixels;
    image.pixels.convertTo(pixels, -1, factor, offset);
    return makeImage(pixels);
}

/// With `value` in the padding at the end of each row.
DeviceImage uploadPadded(const Image& image, double value, const gpu::Stream& stream) {
    const Format format = image.format();
    const int padding = static_cast<int>(gpu::pitchOf(format) / bytesOf(format.sample)) - format.width;
    cv::Mat wide;
    cv::copyMakeBorder(image.pixels, wide, 0, 0, 0, padding, cv::BORDER_CONSTANT, cv::Scalar::all(value));
    const gpu::Image padded(format, stream);
    gpu::copyBytes(upload({wide}, stream).pixels.view().data, padded.view().data, padded.bytes(), stream);
    return {padded, image.content};
}

/// How many of `runs` results differ from the first.
int unsteadyRuns(const Step& step, const Image& source, int runs) {
    const gpu::Stream stream;
    const DeviceImage uploaded = upload(source, stream);
    const Image first = download(runOnGpu(step, uploaded, stream), stream);
    int differing = mismatch(first, runOnCpu(step, source), step.filter->tolerance).empty() ? 0 : 1;
    for (int run = 1; run < runs; ++run)
        if (!mismatch(download(runOnGpu(step, uploaded, stream), stream), first, kExact).empty()) ++differing;
    return differing;
}

}  // namespace

class AgreementTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { REQUIRE_GPU(); }

    void everyTypeAndSize_data() { addFilterRows(); }
    void everyTypeAndSize() {
        Agreement agreement;
        const int sizes = static_cast<int>(awkwardSizes().size());
        for (const Format& type : everyPixelType(1, 1))
            for (int size = 0; size < sizes; ++size)
                agreement.check(typicalStep(filterOfRow()), awkwardImage(type, size + sizes * (type.channels / 3)));
        agreement.verify();
    }

    void everyOptionAndExtreme_data() { addFilterRows(); }
    void everyOptionAndExtreme() {
        Agreement agreement;
        int turn = 0;
        for (const Step& step : edgeSteps(filterOfRow())) {
            for (const Format& type : everyPixelType(83, 41)) {
                agreement.check(step, scene(type));
                agreement.check(step, awkwardImage(type, turn++));
            }
            ++turn;
        }
        agreement.verify();
    }

    void randomValues_data() { addFilterRows(); }
    void randomValues() {
        Agreement agreement;
        cv::RNG random(7);
        const std::vector<Format> types = everyPixelType(1, 1);
        for (int seed = 0; seed < 96; ++seed) {
            const int width = random.uniform(1, 400);
            const Format format = types[seed % types.size()].withSize(width, random.uniform(1, 150));
            agreement.check(randomStep(filterOfRow(), seed), seed % 5 < 3 ? scene(format, seed) : noise(format, seed));
        }
        agreement.verify();
    }

    void otherLevelsAndNonFiniteSamples_data() { addFilterRows(); }
    void otherLevelsAndNonFiniteSamples() {
        Agreement agreement;
        const Step step = typicalStep(filterOfRow());
        for (const int channels : {1, 3}) {
            agreement.check(step, rescaled(scene({131, 45, channels, Sample::U16}), 1. / 16));
            agreement.check(step, rescaled(scene({131, 45, channels, Sample::F32}), 4000, -1000));
        }
        for (const Format& format : everyPixelType(131, 45)) {
            agreement.check(step, flat(format, 0));
            agreement.check(step, flat(format, fullScale(format.sample)));
            if (format.sample != Sample::F32) continue;
            cv::Mat pixels = scene(format).pixels;
            *pixels.ptr<float>(0, 0) = std::numeric_limits<float>::infinity();
            *pixels.ptr<float>(20, 64) = std::numeric_limits<float>::quiet_NaN();
            *pixels.ptr<float>(44, 130) = -std::numeric_limits<float>::infinity();
            agreement.check(step, makeImage(pixels));
        }
        agreement.verify();
    }

    void paddingStaysOutOfTheResult_data() { addFilterRows(); }
    void paddingStaysOutOfTheResult() {
        Agreement agreement;
        for (const Format& format : everyPixelType(131, 19)) {
            const Image source = scene(format);
            const double poison = format.sample == Sample::F32 ? std::numeric_limits<double>::quiet_NaN() : 65535;
            agreement.check(typicalStep(filterOfRow()), source, uploadPadded(source, poison, agreement.stream));
        }
        agreement.verify();
    }

    /// More tiles than the device runs at once, and more rows than a grid has.
    void manyTiles_data() { addFilterRows(); }
    void manyTiles() {
        Agreement agreement;
        for (const Sample sample : {Sample::U8, Sample::U16, Sample::F32}) {
            const Step step = typicalStep(filterOfRow());
            agreement.check(step, tiled(scene({251, 199, sample == Sample::U8 ? 3 : 1, sample}), 2051, 1031));
            agreement.check(step, tiled(scene({3, 199, 1, sample}), 3, 70'001));
            agreement.check(step, tiled(scene({251, 3, 1, sample}), 70'001, 3));
        }
        agreement.verify();
    }

    void everyRunGivesTheSame_data() { addFilterRows(); }
    void everyRunGivesTheSame() {
        for (const Format& format :
             {Format{777, 333, 3}, Format{777, 333, 1, Sample::U16}, Format{777, 333, 2, Sample::F32}})
            QCOMPARE(unsteadyRuns(typicalStep(filterOfRow()), scene(format), 6), 0);
    }

    /// Each thread has weights, tables and a stream of its own.
    void twoThreadsEachGetTheirOwnResult() {
        const auto work = [](int seed) {
            const Image source = scene({150, 40, 3}, seed);
            const int runsEach = 1000 / static_cast<int>(catalog().size()) + 1;
            int differing = 0;
            for (const Filter& filter : catalog()) {
                const Step step = randomStep(filter, seed);
                differing += unsteadyRuns(suits(step, source) ? step : typicalStep(filter), source, runsEach);
            }
            return differing;
        };
        std::future<int> other = std::async(std::launch::async, work, 1);
        QCOMPARE(work(2), 0);
        QCOMPARE(other.get(), 0);
    }
};

WARPLIGHT_SUITE(AgreementTest)

}  // namespace warplight::test

#include "agreement_test.moc"
