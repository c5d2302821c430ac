#include <limits>

#include "app/engine/backend.h"
#include "app/engine/step_text.h"
#include "app/files/read.h"
#include "app/files/write.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/messages.h"
#include "tests/support/program.h"

namespace warplight::test {

class MemoryCapTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Image image_ = noise({640, 480, 3});  // Most of a mebibyte, so that it fits once and not twice.

    ProgramResult apply(const char* backend, const char* mebibytes) {
        writeDocument({{{image_}}}, scratch_ / "in.ppm", {.overwrite = true});
        std::filesystem::remove(scratch_ / "out.ppm");
        return runWarplight({"apply", scratch_ / "in.ppm", scratch_ / "out.ppm", "-f", "rotate:angle=90", "--backend",
                             backend, "--gpu-memory", mebibytes});
    }

private Q_SLOTS:
    void init() { REQUIRE_GPU(); }
    void cleanup() { gpu::setMemoryLimit(std::numeric_limits<std::size_t>::max()); }

    void anImageThatDoesNotFitRunsOnTheCpuAndSaysSo() {
        const ProgramResult result = apply("auto", "1");
        VERIFY_CONTAINS(result.errors, "filtered on CPU (the image does not fit the GPU's memory");
        QCOMPARE(result.exitCode, 0);
        COMPARE_IMAGES(readDocument(scratch_ / "out.ppm").pages[0].image, onCpu("rotate:angle=90", image_), kExact,
                       "pixels");
    }

    void underBackendCudaItIsAnError() {
        const ProgramResult result = apply("cuda", "1");
        VERIFY_CONTAINS(result.errors, "its limit is 1 MiB");
        QCOMPARE(result.exitCode, 1);
        QVERIFY(!std::filesystem::exists(scratch_ / "out.ppm"));
    }

    void anImageThatFitsRunsOnTheGpu() { VERIFY_CONTAINS(apply("auto", "8").errors, "filtered on CUDA"); }

    void eachPageFallsBackByItselfAndNothingStaysAllocated() {
        const Recipe recipe = {parseStep("rotate:angle=90")};
        const BackendChoice backend = chooseBackend({.gpuMemory = 1U << 20U});
        QVERIFY(runRecipe(recipe, image_, backend).ranOn.device == nullptr);
        QCOMPARE(gpu::memoryInUse(), 0U);
        QVERIFY(runRecipe(recipe, noise({64, 64}), backend).ranOn.device != nullptr);
    }
};

WARPLIGHT_SUITE(MemoryCapTest)

}  // namespace warplight::test

#include "memory_cap_test.moc"
