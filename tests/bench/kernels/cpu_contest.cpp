#include "tests/bench/kernels/cpu_contest.h"

#include <ctime>
#include <format>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "tests/bench/kernels/opencv_calls.h"

namespace warplight::bench {
namespace {

Timing measure(const std::function<void()>& work) {
    return repeat({.least = 0, .most = 9, .seconds = 0.12}, [&] { return secondsOf(work); });
}

}  // namespace

Row runCpuContest(const Case& benchmark, Inputs& inputs) {
    const Step step = parseStep(benchmark.step);
    const Image& source = inputs.onHost(benchmark);
    Row row{.benchmark = benchmark, .ours = measure([&] { runOnCpu(step, source); })};
    const OpenCvCall call = plainOpenCvCall(step, benchmark.format);
    if (!call) return row;

    Timing timing;
    const std::clock_t busy = std::clock();
    const double seconds = secondsOf([&] {
        timing = measure([&] {
            cv::Mat result;
            call(source.pixels, result);
        });
    });
    const double threads = static_cast<double>(std::clock() - busy) / CLOCKS_PER_SEC / seconds;
    row.peer = {timing, std::format("{:.1f} cores busy", threads), threads};
    return row;
}

}  // namespace warplight::bench
