#include "tests/support/wrong_filters.h"

#include <opencv2/core/utility.hpp>

#include "gpu/kernels/layout.h"

namespace warplight::test {

Step stepWhoseGpuAnswers(double value) {
    static const Filter kFilter{.id = "wrong-gpu",
                                .parameters = {Number{.key = "value", .initial = 0, .range = {0, 255}}},
                                .onCpu = [](const CpuCall& call) { call.source.copyTo(call.target); },
                                .onGpu =
                                    [](const GpuCall& call) {
                                        gpu::fill(call.target, static_cast<float>(call.values.number("value")),
                                                  call.stream);
                                    }};
    Step step(kFilter);
    step.values.set("value", value);
    return step;
}

Step stepThatThreadsBreak() {
    static const Filter kFilter{.id = "wrong-threads",
                                .onCpu =
                                    [](const CpuCall& call) {
                                        call.source.copyTo(call.target);
                                        if (cv::getNumThreads() > 1) *call.target.ptr(2, 3) = 255;
                                    },
                                .onGpu = [](const GpuCall& call) { gpu::copy(call.source, call.target, call.stream); }};
    return Step(kFilter);
}

}  // namespace warplight::test
