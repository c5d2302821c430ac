#include "app/filters/cpu/clahe.h"

#include "app/filters/tone.h"
#include "gpu/kernels/clahe.h"

namespace warplight::filters {
namespace {

Tiling tilingOf(const Format& format, const Values& values) {
    return claheTiling(format, values.grid("tiles").columns, values.grid("tiles").rows);
}

}  // namespace

Filter clahe() {
    return {
        .id = "clahe",
        .title = "CLAHE",
        .family = Family::Histogram,
        .help =
            "Raises local contrast in shadows and highlights at once: it equalizes each tile of a grid, limits how "
            "much "
            "the contrast grows, and blends between the tiles. If the data fills only a sliver of its range, stretch "
            "it first.",
        .parameters = {Number{.key = "clip",
                              .help = "About how many times the contrast may grow, at any bit depth; 0 sets no limit",
                              .initial = 2,
                              .range = {0, 256},
                              .slider = Range{0.1, 10}},
                       GridSize{.key = "tiles",
                                .help = "Tiles across and down; more of them favour finer detail",
                                .initial = {8, 8},
                                .most = kMostClaheTiles},
                       lumaOrEachChannel()},
        .nonFinite = NonFinite::Ignored,
        .tolerance = {.u8 = 0},
        .onCpu =
            [](const CpuCall& call) {
                cpu::clahe(call.source, call.target, tonesOf(call.values), tilingOf(formatOf(call.source), call.values),
                           call.values.number("clip"), call.content.levels, call.job);
            },
        .onGpu =
            [](const GpuCall& call) {
                gpu::clahe(call.source, call.target, tonesOf(call.values), tilingOf(call.source.format, call.values),
                           call.values.number("clip"), call.content.levels, call.stream);
            },
    };
}

}  // namespace warplight::filters
