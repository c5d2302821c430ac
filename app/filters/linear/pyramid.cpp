#include "app/filters/linear/pyramid.h"

#include <algorithm>
#include <vector>

namespace warplight {
namespace {

constexpr int kFactor = PyramidLevel::kFactor;
constexpr int kCoarseTaps = PyramidLevel::kCoarseTaps;

/// Eight rows at a time, so that the sums stay in registers.
template <class T>
struct WeightedRows {
    std::array<const T*, kCoarseTaps> rows{};
    std::array<float, kCoarseTaps> weights{};

    void addTo(float* __restrict sums, int count) const {
        for (int x = 0; x < count; ++x) {
            float sum = 0;
            for (int i = 0; i < kCoarseTaps; ++i) sum += weights[i] * rows[i][x];
            sums[x] += sum;
        }
    }
};

template <class T>
void shrinkDown(const cv::Mat& source, int coarseY, const PyramidLevel& level, Border border, std::span<float> sums) {
    std::ranges::fill(sums, 0.F);
    for (int first = 0; first < PyramidLevel::kTaps; first += kCoarseTaps) {
        WeightedRows<T> part;
        for (int i = 0; i < kCoarseTaps; ++i) {
            const int y = borderIndex(level.origin() + kFactor * coarseY + first + i, source.rows, border);
            part.rows[i] = source.ptr<T>(std::max(y, 0));
            part.weights[i] = y < 0 ? 0 : level.taps[first + i];
        }
        part.addTo(sums.data(), static_cast<int>(sums.size()));
    }
}

/// Sorts the row's pixels by their position modulo the factor, after which every tap reads a contiguous run.
void shrinkAcross(std::span<const float> row, const PyramidLevel& level, Border border, cv::Mat& phase, cv::Mat out) {
    const int channels = out.channels();
    const int width = static_cast<int>(row.size()) / channels;
    std::fill_n(out.ptr<float>(), out.cols * channels, 0.F);
    for (int first = 0; first < kFactor; ++first) {
        auto* sorted = phase.ptr<float>();
        for (int i = 0; i < phase.cols; ++i) {
            const int x = borderIndex(level.origin() + kFactor * i + first, width, border);
            for (int c = 0; c < channels; ++c) *sorted++ = x < 0 ? 0 : row[x * channels + c];
        }
        WeightedRows<float> part;
        for (int i = 0; i < kCoarseTaps; ++i) {
            part.rows[i] = phase.ptr<float>(0, i);
            part.weights[i] = level.taps[kFactor * i + first];
        }
        part.addTo(out.ptr<float>(), out.cols * channels);
    }
}

/// `wide` is a whole number of coarse samples long.
void widen(const cv::Mat& coarse, int y, const PyramidLevel& level, std::span<float> phase, float* wide) {
    const int channels = coarse.channels();
    const int count = static_cast<int>(phase.size());
    for (int first = 0; first < kFactor; ++first) {
        WeightedRows<float> part;
        for (int i = 0; i < kCoarseTaps; ++i) {
            part.rows[i] = coarse.ptr<float>(y, level.margin + i);
            part.weights[i] = level.enlargingTap(first, i);
        }
        std::ranges::fill(phase, 0.F);
        part.addTo(phase.data(), count);
        for (int c = 0; c < channels; ++c)
            for (int at = 0; at < count; at += channels) wide[kFactor * at + first * channels + c] = phase[at + c];
    }
}

}  // namespace

cv::Mat shrink(const cv::Mat& source, const PyramidLevel& level, Border border, const Job& job) {
    const Format format = formatOf(source);
    cv::Mat coarse = allocatePixels(level.coarse(format));
    forEachBand(formatOf(coarse), job, [&](cv::Range rows) {
        std::vector<float> sums(static_cast<std::size_t>(format.width) * format.channels);
        cv::Mat phase(1, coarse.cols + kCoarseTaps - 1, coarse.type());
        for (int y = rows.start; y < rows.end; ++y) {
            withSampleType(format.sample, [&]<class T>(T) { shrinkDown<T>(source, y, level, border, sums); });
            shrinkAcross(sums, level, border, phase, coarse.row(y));
        }
    });
    return coarse;
}

void enlarge(const cv::Mat& coarse, const Format& format, const PyramidLevel& level, const Job& job,
             const std::function<void(int y, const cv::Mat& row)>& take) {
    const int coarseWidth = divideUp(format.width, kFactor);
    const auto enlargeBand = [&](cv::Range rows) {
        cv::Mat ring(kCoarseTaps, kFactor * coarseWidth, coarse.type());
        cv::Mat row(1, format.width, coarse.type());
        std::vector<float> phase(static_cast<std::size_t>(coarseWidth) * format.channels);
        for (int y = rows.start, widened = y / kFactor; y < rows.end; ++y) {
            for (; widened < y / kFactor + kCoarseTaps; ++widened)
                widen(coarse, level.margin + widened, level, phase, ring.ptr<float>(widened % kCoarseTaps));
            WeightedRows<float> part;
            for (int i = 0; i < kCoarseTaps; ++i) {
                part.rows[i] = ring.ptr<float>((y / kFactor + i) % kCoarseTaps);
                part.weights[i] = level.enlargingTap(y, i);
            }
            std::fill_n(row.ptr<float>(), format.width * format.channels, 0.F);
            part.addTo(row.ptr<float>(), format.width * format.channels);
            take(y, row);
        }
    };
    forEachBand(format, job, enlargeBand, kCoarseTaps);
}

}  // namespace warplight
