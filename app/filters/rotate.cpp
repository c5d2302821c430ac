#include <opencv2/core.hpp>

#include "app/filters/filter.h"
#include "gpu/kernels/geometry.h"

namespace warplight::filters {
namespace {

Orientation orientationOf(const Values& values) {
    const bool right = values.is("angle", "90");
    const bool over = values.is("angle", "180");
    const bool left = values.is("angle", "270") || values.is("angle", "-90");
    return {.swapsAxes = right || left,
            .mirrorsX = (right || over) != values.is("flip", "horizontal"),
            .mirrorsY = (left || over) != values.is("flip", "vertical")};
}

void rotateOnCpu(const CpuCall& call) {
    constexpr int kRowsWorthTransposing = 2;  // As a halo, this makes bands of some 64 rows.
    const Orientation orientation = orientationOf(call.values);
    const int height = call.target.rows;
    const auto turnBand = [&](cv::Range rows) {
        const cv::Range lines = orientation.mirrorsY ? cv::Range(height - rows.end, height - rows.start) : rows;
        cv::Mat band = call.target.rowRange(rows);
        if (orientation.swapsAxes) cv::transpose(call.source.colRange(lines), band);
        const cv::Mat unmirrored = orientation.swapsAxes ? band : call.source.rowRange(lines);
        if (orientation.mirrorsX) return cv::flip(unmirrored, band, orientation.mirrorsY ? -1 : 1);
        if (orientation.mirrorsY) return cv::flip(unmirrored, band, 0);
        unmirrored.copyTo(band);
    };
    forEachBand(formatOf(call.target), call.job, turnBand, kRowsWorthTransposing);
}

}  // namespace

Filter rotate() {
    return {
        .id = "rotate",
        .title = "Rotate and flip",
        .family = Family::Geometry,
        .help = "Turns the image by quarter turns, and mirrors it.",
        .parameters = {Choice{
                           .key = "angle", .help = "Degrees, clockwise", .options = {"0", "90", "180", "270", "-90"}},
                       Choice{.key = "flip",
                              .help = "Mirrors the turned image; horizontal swaps left and right",
                              .options = {"none", "horizontal", "vertical"}}},
        .output =
            [](const Shape& input, const Values& values) {
                return Shape{orientationOf(values).resultOf(input.format), input.levels};
            },
        .scale = [](const Format&,
                    const Values& values) { return Scale{.swapsAxes = orientationOf(values).swapsAxes}; },
        .alpha = Alpha::Filter,
        .nonFinite = NonFinite::Own,
        .tolerance = kExact,
        .onCpu = rotateOnCpu,
        .onGpu =
            [](const GpuCall& call) {
                gpu::reorient(call.source, call.target, orientationOf(call.values), call.stream);
            },
    };
}

}  // namespace warplight::filters
