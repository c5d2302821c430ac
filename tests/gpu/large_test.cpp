// Planes whose sizes overflow 32 bits. This takes about 40 GB of memory on each side, so it runs only on request.

#include "app/engine/run.h"
#include "app/engine/transfer.h"
#include "app/filters/catalog.h"
#include "tests/support/images.h"
#include "tests/support/large_images.h"
#include "tests/support/steps.h"
#include "tests/support/suite.h"

namespace warplight::test {

class LargeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (qEnvironmentVariableIntValue("WARPLIGHT_LARGE_TESTS") == 0)
            QSKIP("Set WARPLIGHT_LARGE_TESTS=1 to run this.");
        REQUIRE_GPU();
        stream_.emplace();
        source_ = tiled(scene({509, 383}), 50'001, 43'003);
        QVERIFY(source_.format().pixels() > std::size_t{1} << 31U);
        uploaded_ = upload(source_, *stream_);
    }

    void moreThanTwoBillionPixels_data() { addFilterRows(); }
    void moreThanTwoBillionPixels() {
        const Step step = typicalStep(filterOfRow());
        const std::string fault = quickMismatch(step, source_, runOnGpu(step, uploaded_, *stream_), *stream_);
        QVERIFY2(fault.empty(), fault.c_str());
    }

private:
    std::optional<gpu::Stream> stream_;
    Image source_;
    DeviceImage uploaded_;
};

WARPLIGHT_SUITE(LargeTest)

}  // namespace warplight::test

#include "large_test.moc"
