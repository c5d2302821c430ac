#include "app/filters/cpu/curves.h"
#include "app/filters/cpu/window_filters.h"
#include "app/filters/filter.h"
#include "app/filters/square_window.h"
#include "app/filters/tone.h"
#include "gpu/kernels/tone.h"
#include "gpu/kernels/window_filters.h"

namespace warplight::filters {
namespace {

Thresholding settingsOf(const Values& values, const Levels& levels) {
    const auto k = static_cast<float>(values.number("k"));
    Thresholding settings{windowOf(values), static_cast<float>(levels.black), static_cast<float>(levels.white)};
    if (values.is("method", "niblack")) {
        settings.ofDeviation = -k;
    } else {
        settings.ofMean = -k;
        if (values.is("method", "sauvola")) settings.ofBoth = 2 * k;
    }
    return settings;
}

void thresholdOnCpu(const CpuCall& call) {
    cv::Mat grey = call.source;
    if (grey.channels() > 1) {
        grey = allocatePixels(formatOf(call.target));
        forEachBand(formatOf(call.source), {call.job.stop}, [&](cv::Range rows) {
            cv::Mat band = grey.rowRange(rows);
            cpu::toGrey(call.source.rowRange(rows), band);
        });
    }
    cpu::localThreshold(grey, call.target, settingsOf(call.values, call.content.levels), call.job);
}

void thresholdOnGpu(const GpuCall& call) {
    const Thresholding settings = settingsOf(call.values, call.content.levels);
    if (call.source.format.channels == 1) {
        gpu::localThreshold(call.source, call.target, settings, call.stream);
    } else {
        const gpu::Image grey(call.target.format, call.stream);
        gpu::toGrey(call.source, grey.view(), call.stream);
        gpu::localThreshold(grey.view(), call.target, settings, call.stream);
    }
}

}  // namespace

Filter localThreshold() {
    return {
        .id = "local-threshold",
        .title = "Local threshold",
        .family = Family::Integral,
        .help =
            "Binarizes: turns each pixel black or white by comparing it with the square around it, so that uneven "
            "light does "
            "not matter. Colour becomes grey first.",
        .parameters = {Choice{
                           .key = "method",
                           .help =
                               "With the square's mean m and deviation s, from 0 at black to 1 at white, the "
                               "threshold is m(1 - k + 2ks) for sauvola, m - ks for niblack, and m(1 - k) for bradley",
                           .options = {"sauvola", "niblack", "bradley"}},
                       windowRadius("Pixels on each side of the centre; more than the thickest stroke", 25, 200),
                       Number{.key = "k",
                              .help = "More gives less black; below 0 suits bright objects on a dark ground",
                              .initial = 0.2,
                              .range = {-1, 1}}},
        .output = greyShape,
        .tolerance = {.outliers = 1e-4,
                      .reason = "Rounding may put a pixel that lies on its threshold on either side."},
        .onCpu = thresholdOnCpu,
        .onGpu = thresholdOnGpu,
    };
}

}  // namespace warplight::filters
