#include "app/filters/cpu/clahe.h"

#include <algorithm>
#include <numeric>

#include "app/image/counting.h"
#include "app/image/wide_vectors.h"

namespace warplight::cpu {
namespace {

using Curve = std::array<float, kClaheBins>;

WARPLIGHT_WIDE_VECTORS Curve curveOf(const std::uint32_t* histogram, const ClaheCurves curves) {
    const std::uint32_t samples = std::reduce(histogram, histogram + kClaheBins);
    const std::uint32_t limit = curves.limit(samples);
    std::array<std::uint32_t, kClaheBins> keptUpTo{};
    std::transform_inclusive_scan(histogram, histogram + kClaheBins, keptUpTo.begin(), std::plus(),
                                  [&](std::uint32_t count) { return std::min(count, limit); });
    Curve curve;
    for (int bin = 0; bin < kClaheBins; ++bin) curve[bin] = curves.at(bin, keptUpTo[bin], keptUpTo.back(), samples);
    return curve;
}

/// The four curves around a cell.
struct CellCurves {
    std::array<const float*, 4> corners;

    Corners operator[](int bin) const { return {{corners[0][bin], corners[1][bin], corners[2][bin], corners[3][bin]}}; }
};

/// A run of one row within one cell. It goes in chunks, whose arrays no pointer can reach, so that it vectorizes.
template <class T>
WARPLIGHT_WIDE_VECTORS void blendRun(const T* samples, T* results, const float* across, int size, const CellCurves cell,
                                     float down, const ClaheCurves& curves) {
    constexpr int kChunk = 256;
    const EvenBins bins = curves.bins;
    std::array<float, kChunk> blended;  // NOLINT(*-member-init)
    for (int first = 0; first < size; first += kChunk, samples += kChunk, across += kChunk, results += kChunk) {
        const int count = std::min(kChunk, size - first);
        if (sizeof(T) == 1 && curves.rounded) {
            for (int x = 0; x < count; ++x) blended[x] = cell[samples[x]].blend(across[x], down);
        } else {
            for (int x = 0; x < count; ++x) {
                const BetweenBins between(bins, samples[x]);
                blended[x] = between.mix(cell[between.lower].blend(across[x], down),
                                         cell[between.lower + 1].blend(across[x], down));
            }
        }
        std::transform(blended.begin(), blended.begin() + count, results,
                       [](float value) { return toSample<T>(value); });
    }
}

int cellOf(const ClaheAxis& axis, int pixel) {
    return std::upper_bound(axis.starts, axis.starts + axis.cells(), pixel) - axis.starts - 1;
}

std::vector<float> weightsOf(const ClaheAxis& axis) {
    std::vector<float> weights;
    for (int cell = 0; cell < axis.cells(); ++cell)
        for (int pixel = axis.starts[cell]; pixel < axis.starts[cell + 1]; ++pixel)
            weights.push_back(axis.weight(cell, pixel));
    return weights;
}

}  // namespace

void clahe(const cv::Mat& source, cv::Mat& target, Tones tones, const Tiling& tiling, double clip, const Levels& levels,
           const Job& job) {
    const Sample sample = formatOf(source).sample;
    const ClaheCurves curves(clip, sample, levels);
    const std::vector<std::uint32_t> histograms = countEvenly(source, tones, tiling, curves.bins, job.part(0, 2));
    std::vector<Curve> tileCurves(histograms.size() / kClaheBins);
    forEachInParallel(static_cast<int>(tileCurves.size()) / tiling.columns, {job.stop}, [&](int row) {
        for (int tile = row * tiling.columns; tile < (row + 1) * tiling.columns; ++tile)
            tileCurves[tile] = curveOf(&histograms[tile * kClaheBins], curves);
    });

    const ClaheAxis across(tiling.columns, tiling.tileWidth, source.cols);
    const ClaheAxis down(tiling.rows, tiling.tileHeight, source.rows);
    const std::vector<float> weights = weightsOf(across);
    withSampleType(sample, [&]<class T>(T) {
        mapToneRows<T>(
            source, target, tones, levels, job.part(1, 2), [&](int y, int tone, const auto* samples, auto* results) {
                const int cellRow = cellOf(down, y);
                const Curve* const above =
                    &tileCurves[(tone * tiling.rows + ClaheAxis::tileBefore(cellRow)) * tiling.columns];
                const Curve* const below = &tileCurves[(tone * tiling.rows + down.tileAfter(cellRow)) * tiling.columns];
                for (int cell = 0; cell < across.cells(); ++cell) {
                    const int left = ClaheAxis::tileBefore(cell);
                    const int right = across.tileAfter(cell);
                    const int x = across.starts[cell];
                    blendRun(samples + x, results + x, weights.data() + x, across.starts[cell + 1] - x,
                             {{above[left].data(), above[right].data(), below[left].data(), below[right].data()}},
                             down.weight(cellRow, y), curves);
                }
            });
    });
}

}  // namespace warplight::cpu
