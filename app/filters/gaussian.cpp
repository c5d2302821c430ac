#include <opencv2/imgproc.hpp>

#include "app/filters/border.h"
#include "app/filters/filter.h"
#include "gpu/kernels/layout.h"

namespace warplight::filters {

Filter gaussian() {
    return {
        .id = "gaussian",
        .title = "Gaussian blur",
        .family = Family::Convolution,
        .help = "Softens detail and noise evenly.",
        .parameters = {Number{.key = "sigma", .help = "Blur radius in pixels", .initial = 2, .range = {0.1, 250}},
                       borderParameter()},
        .reach = [](const Values& values) { return cvCeil(4 * values.number("sigma")) + 1; },
        .alpha = Alpha::Weight,
        .onCpu =
            [](const CpuCall& call) {
                cv::GaussianBlur(call.source, call.target, {}, call.values.number("sigma"), 0,
                                 openCvBorder(borderOf(call.values)));
            },
        .onGpu = [](const GpuCall& call) { gpu::copy(call.source, call.target, call.stream); },
    };
}

}  // namespace warplight::filters
