#include "app/filters/border.h"
#include "app/filters/linear/blur.h"

namespace warplight::filters {
namespace {

Blur blurOf(const Values& values) { return {values.number("sigma"), borderOf(values)}; }

}  // namespace

Filter gaussian() {
    return {
        .id = "gaussian",
        .title = "Gaussian blur",
        .family = Family::Convolution,
        .help = "Softens detail and noise evenly. Up to sigma 10, an 8-bit result is OpenCV's, bit for bit.",
        .parameters = {sigmaParameter("Blur radius in pixels", 2, 250), borderParameter()},
        .reach = [](const Values& values) { return blurReach(values.number("sigma")); },
        .alpha = Alpha::Weight,
        .onCpu = [](const CpuCall& call) { blurOnCpu(call.source, call.target, blurOf(call.values), call.job); },
        .onGpu = [](const GpuCall& call) { blurOnGpu(call.source, call.target, blurOf(call.values), call.stream); },
    };
}

}  // namespace warplight::filters
