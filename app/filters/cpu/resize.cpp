#include "app/filters/cpu/resize.h"

#include <algorithm>
#include <array>
#include <vector>

#include <opencv2/imgproc.hpp>

#include "app/image/image.h"
#include "app/image/wide_vectors.h"
#include "gpu/kernels/arithmetic.h"

namespace warplight {
namespace {

/// Rows of results that are made together. Transposed, each of their columns is one vector.
constexpr int kRows = 16;
/// Samples of a row that are blended together. Their sums stay in registers.
constexpr int kChunk = 64;
/// Columns of the source that are made together, so that what lies between the passes stays in cache.
constexpr int kSpan = 1024;

struct Taps {
    explicit Taps(const ResizeAxis& axis) : count(axis.taps()), first(axis.size()), weights(axis.size(), count) {
        for (int index = 0; index < axis.size(); ++index) {
            first[index] = axis.firstTap(index);
            double total = 0;
            for (int tap = 0; tap < count; ++tap) total += weights(index, tap) = axis.weight(index, tap);
            for (int tap = 0; tap < count; ++tap) weights(index, tap) /= total;
        }
    }

    int count;
    std::vector<int> first;
    cv::Mat_<float> weights;  ///< A row for each result, with a sum of 1.
};

/// Result `index` of kCount lines that lie side by side, with `stride` samples from one tap to the next.
template <int kCount, class T>
void blend(const T* firstTap, std::ptrdiff_t stride, const Taps& taps, int index, float* results) {
    std::array<float, kCount> sums{};
    for (int tap = 1; tap < taps.count; ++tap) {
        const T* samples = firstTap + tap * stride;
        const float weight = taps.weights(index, tap);
#pragma GCC unroll 1
        for (int i = 0; i < kCount; ++i) sums[i] += weight * (samples[i] - firstTap[i]);
    }
    for (int i = 0; i < kCount; ++i) sums[i] += firstTap[i];
    std::ranges::copy(sums, results);
}

WARPLIGHT_WIDE_VECTORS void blendDown(const cv::Mat& source, Sample sample, const Taps& down, int y, float* results) {
    const int count = source.cols * source.channels();
    withSampleType(sample, [&]<class T>(T) {
        const T* row = source.ptr<T>(down.first[y]);
        const std::ptrdiff_t stride = source.step / sizeof(T);
        if (count < kChunk) {
            for (int at = 0; at < count; ++at) blend<1>(row + at, stride, down, y, results + at);
        } else {
            for (int next = 0; next < count; next += kChunk) {
                const int at = std::min(next, count - kChunk);
                blend<kChunk>(row + at, stride, down, y, results + at);
            }
        }
    });
}

/// Each row of `columns` and of `results` is one channel of one column.
WARPLIGHT_WIDE_VECTORS void blendAcross(const cv::Mat& columns, int channels, const Taps& across, cv::Range xs,
                                        cv::Mat& results) {
    for (int x = xs.start; x < xs.end; ++x)
        for (int c = 0; c < channels; ++c)
            blend<kRows>(columns.ptr<float>((across.first[x] - across.first[xs.start]) * channels + c),
                         kRows * channels, across, x, results.ptr<float>((x - xs.start) * channels + c));
}

void resizeTile(const cv::Mat& source, const Taps& across, const Taps& down, cv::Rect tile, const cv::Mat& target) {
    const int channels = source.channels();
    const cv::Range xs(tile.x, tile.br().x);
    const cv::Mat span = source.colRange(across.first[xs.start], across.first[xs.end - 1] + across.count);
    cv::Mat rows(kRows, span.cols * channels, CV_32F);
    for (int row = 0; row < tile.height; ++row)
        blendDown(span, formatOf(source).sample, down, tile.y + row, rows.ptr<float>(row));
    rows.rowRange(tile.height, kRows).setTo(0);

    cv::Mat columns;
    cv::transpose(rows, columns);
    cv::Mat blended(tile.width * channels, kRows, CV_32F);
    blendAcross(columns, channels, across, xs, blended);
    blended.convertTo(columns, target.depth());
    cv::transpose(columns.colRange(0, tile.height), target(tile).reshape(1));
}

void pickNearest(const cv::Mat& source, const Taps& across, const Taps& down, cv::Range rows, cv::Mat& target) {
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        withChannelCount(source.channels(), [&](auto channels) {
            using Pixel = std::array<T, channels()>;
            for (int y = rows.start; y < rows.end; ++y)
                std::ranges::transform(across.first, target.ptr<Pixel>(y),
                                       [row = source.ptr<Pixel>(down.first[y])](int x) { return row[x]; });
        });
    });
}

}  // namespace

void resize(const cv::Mat& source, cv::Mat& target, Resampling method, const Job& job) {
    // OpenCV is the quicker in these two cases, and exact enough.
    if (method == Resampling::Area && source.size() == target.size() * 2)
        return cv::resize(source, target, target.size(), 0, 0, cv::INTER_AREA);
    if (method == Resampling::Area && source.depth() == CV_8U && source.cols < target.cols && source.rows < target.rows)
        return cv::resize(source, target, target.size(), 0, 0, cv::INTER_LINEAR);

    const Taps across({source.cols, target.cols, method});
    const Taps down({source.rows, target.rows, method});
    if (method == Resampling::Nearest)
        return forEachBand(formatOf(target), job,
                           [&](cv::Range rows) { pickNearest(source, across, down, rows, target); });

    const auto width = static_cast<int>(
        std::clamp(std::int64_t{kSpan} * target.cols / source.cols, std::int64_t{8}, std::int64_t{kSpan}));
    const int tilesAcross = divideUp(target.cols, width);
    forEachInParallel(tilesAcross * divideUp(target.rows, kRows), job, [&](int index) {
        const cv::Rect tile(index % tilesAcross * width, index / tilesAcross * kRows, width, kRows);
        resizeTile(source, across, down, tile & cv::Rect({}, target.size()), target);
    });
}

}  // namespace warplight
