#include "gpu/kernels/median.h"

#include <opencv2/imgproc.hpp>

#include "app/filters/cpu/rank_median.h"
#include "app/filters/filter.h"

namespace warplight::filters {
namespace {

void medianOnCpu(const CpuCall& call) {
    constexpr int kLargestForAnyType = 2;  // Beyond it OpenCV takes only 8 bits, and not in two channels.
    const int radius = call.values.integer("radius");
    const bool bytes = call.source.depth() == CV_8U;
    if (radius <= kLargestForAnyType || (bytes && call.source.channels() != 2))
        return cv::medianBlur(call.source, call.target, 2 * radius + 1);

    std::vector<cv::Mat> planes;
    cv::split(call.source, planes);
    for (cv::Mat& plane : planes) {
        if (bytes) {
            cv::medianBlur(plane, plane, 2 * radius + 1);
        } else {
            plane = medianByRanks(plane, radius, call.job);
        }
    }
    cv::merge(planes, call.target);
}

}  // namespace

Filter median() {
    return {
        .id = "median",
        .title = "Median",
        .family = Family::Rank,
        .help = "Removes specks, dust and hot pixels, and keeps edges sharp.",
        .parameters = {Number{.key = "radius",
                              .help = "Pixels from the centre of the square window to its edge; 1 is 3x3",
                              .initial = 1,
                              .range = {1, kLargestMedianRadius},
                              .whole = true}},
        .reach = [](const Values& values) { return values.integer("radius"); },
        .alpha = Alpha::Filter,
        .tolerance = kExact,
        .onCpu = medianOnCpu,
        .onGpu =
            [](const GpuCall& call) {
                gpu::median(call.source, call.target, call.values.integer("radius"), call.stream);
            },
    };
}

}  // namespace warplight::filters
