#include <format>

#include "app/error.h"
#include "app/filters/filter.h"
#include "gpu/kernels/geometry.h"

namespace warplight::filters {
namespace {

constexpr double kFurthest = 100'000'000;

cv::Rect areaOf(const Format& source, const Values& values) {
    const int x = values.integer("x");
    const int y = values.integer("y");
    if (x >= source.width || y >= source.height)
        throw Error(
            std::format("crop: the corner ({}, {}) lies outside the {}x{} image", x, y, source.width, source.height));

    const auto side = [&](std::string_view key, int room) {
        if (values.is(key, "auto")) return room;
        if (values.integer(key) <= room) return values.integer(key);
        throw Error(
            std::format("crop: a {0} of {1} from ({2}, {3}) does not fit in the {4}x{5} image; give at most "
                        "{6}, or leave {0} at auto to crop to the edge",
                        key, values.integer(key), x, y, source.width, source.height, room));
    };
    return {x, y, side("width", source.width - x), side("height", source.height - y)};
}

Number corner(std::string_view key, std::string_view help) {
    return {.key = key, .help = help, .initial = 0, .range = {0, kFurthest}, .slider = Range{0, 4000}, .whole = true};
}

Number side(std::string_view key, std::string_view help) {
    return {.key = key, .help = help, .range = {1, kFurthest}, .slider = Range{1, 6000}, .whole = true, .word = "auto"};
}

}  // namespace

Filter crop() {
    return {
        .id = "crop",
        .title = "Crop",
        .family = Family::Geometry,
        .help = "Keeps a rectangle of the image.",
        .parameters = {corner("x", "Pixels to remove at the left"), corner("y", "Pixels to remove at the top"),
                       side("width", "Pixels to keep across; auto reaches the right edge"),
                       side("height", "Pixels to keep down; auto reaches the bottom edge")},
        .output =
            [](const Shape& input, const Values& values) {
                const cv::Rect area = areaOf(input.format, values);
                return Shape{input.format.withSize(area.width, area.height), input.levels};
            },
        .alpha = Alpha::Filter,
        .nonFinite = NonFinite::Own,
        .tolerance = kExact,
        .onCpu =
            [](const CpuCall& call) {
                const cv::Mat kept = call.source(areaOf(formatOf(call.source), call.values));
                forEachBand(formatOf(kept), call.job,
                            [&](cv::Range rows) { kept.rowRange(rows).copyTo(call.target.rowRange(rows)); });
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::crop(call.source, call.target, call.values.integer("x"), call.values.integer("y"), call.stream);
            },
    };
}

}  // namespace warplight::filters
