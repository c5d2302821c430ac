#include "tests/support/backends.h"

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/engine/transfer.h"

namespace warplight::test {

Image onCpu(std::string_view step, const Image& source) { return runOnCpu(parseStep(step), source); }

Image onGpu(std::string_view step, const Image& source) {
    const gpu::Stream stream;
    return download(runOnGpu(parseStep(step), upload(source, stream), stream), stream);
}

void addBackendRows() {
    QTest::addColumn<bool>("usesGpu");
    QTest::newRow("cpu") << false;
    QTest::newRow("gpu") << true;
}

bool isGpuRow() {
    QFETCH_GLOBAL(const bool, usesGpu);
    return usesGpu;
}

Image filtered(std::string_view step, const Image& source) {
    return isGpuRow() ? onGpu(step, source) : onCpu(step, source);
}

}  // namespace warplight::test
