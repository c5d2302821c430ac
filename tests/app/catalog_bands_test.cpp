// How the CPU back end divides its work must not show in a result.

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "tests/support/images.h"
#include "tests/support/steps.h"
#include "tests/support/suite.h"

namespace warplight::test {
namespace {

constexpr std::array kFormats = {Format{67, 701, 3, Sample::U8}, Format{67, 701, 1, Sample::U16},
                                 Format{67, 701, 2, Sample::F32}};

/// Sums of floats round differently from where a band starts.
constexpr Tolerance kSameIntegers{.u8 = 0, .u16 = 0};

Image onThreads(int threads, const Step& step, const Image& source) {
    cv::setNumThreads(threads);
    return runOnCpu(step, source);
}

}  // namespace

class CatalogBandsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { cv::setNumThreads(-1); }

    void threadCountDoesNotShow_data() { addFilterRows(); }
    void threadCountDoesNotShow() {
        const Step step = typicalStep(filterOfRow());
        for (const Format& format : kFormats) {
            const Image source = scene(format);
            COMPARE_IMAGES(onThreads(7, step, source), onThreads(1, step, source), kSameIntegers, formatStep(step));
        }
    }

    /// A reach that is too short leaves seams.
    void bandsGiveWhatOneCallGives_data() { addFilterRows(); }
    void bandsGiveWhatOneCallGives() {
        Filter undivided = filterOfRow();
        if (undivided.reach == nullptr) return;
        undivided.reach = nullptr;
        for (int seed = 0; seed < 6; ++seed) {
            const Step banded = seed < 3 ? typicalStep(filterOfRow()) : randomStep(filterOfRow(), seed);
            const Image source = noise(kFormats[seed % kFormats.size()]);
            if (!suits(banded, source)) continue;
            Step whole = banded;
            whole.filter = &undivided;
            COMPARE_IMAGES(onThreads(7, banded, source), runOnCpu(whole, source), undivided.tolerance,
                           formatStep(banded).substr(0, 80));
        }
    }
};

WARPLIGHT_SUITE(CatalogBandsTest)

}  // namespace warplight::test

#include "catalog_bands_test.moc"
