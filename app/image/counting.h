#pragma once

// The host's side of gpu/kernels/counting.cuh.

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <vector>

#include <opencv2/core/utility.hpp>

#include "app/image/tone_rows.h"
#include "gpu/kernels/bins.h"
#include "gpu/kernels/border.h"

namespace warplight {
namespace detail {

/// Histograms for one thread. Neighbouring samples go to different copies of a counter: in a flat area each increment
/// would otherwise wait for the one before.
class Counters {
public:
    Counters(int histograms, int bins)
        : bins_(bins), stride_(bins + kSlack), counters_(std::size_t{kCopies} * histograms * stride_) {}

    template <class T, class Bins>
    void count(int histogram, const T* samples, int size, const Bins binOf) {
        const std::ptrdiff_t stride = stride_;
        std::uint32_t* const counters = copy(histogram, 0);
        const auto countAll = [&](const auto* bins, int count) {
            int i = 0;
            for (; i + kCopies <= count; i += kCopies)
                for (int c = 0; c < kCopies; ++c) ++counters[c * stride + bins[i + c]];
            for (; i < count; ++i) ++counters[bins[i]];
        };
        if constexpr (std::is_same_v<Bins, ValueBins<T>>) {
            countAll(samples, size);
        } else {
            // Finding the bins vectorizes, and counting does not.
            for (int first = 0; first < size; first += kChunk) {
                const int count = std::min(kChunk, size - first);
                std::transform(samples + first, samples + first + count, chunk_.begin(), binOf);
                countAll(chunk_.data(), count);
            }
        }
    }

    void addTo(int histogram, std::uint32_t* counts) {
        for (int c = 0; c < kCopies; ++c)
            std::transform(counts, counts + bins_, copy(histogram, c), counts, std::plus());
    }

private:
    static constexpr int kCopies = 4;
    static constexpr int kChunk = 512;
    static constexpr int kSlack = 16;  ///< Room for kNoBin before each copy, which also staggers them in the cache.

    std::uint32_t* copy(int histogram, int index) {
        return &counters_[(histogram * kCopies + index) * stride_ + kSlack];
    }

    int bins_;
    int stride_;
    std::vector<std::uint32_t> counters_;
    std::array<int, kChunk> chunk_{};
};

}  // namespace detail

/// A histogram for each tone and tile: by tone, then tile, then bin. Alpha is not counted.
template <class T, class Bins>
std::vector<std::uint32_t> countTones(const cv::Mat& pixels, Tones tones, const Tiling& tiling, const Bins& bins,
                                      const Job& job) {
    const int toneTotal = toneCount(formatOf(pixels), tones);
    std::vector<std::uint32_t> counts(static_cast<std::size_t>(toneTotal) * tiling.tiles() * bins.count);
    std::mutex mutex;

    // A part is worth a thread once counting it takes longer than clearing and adding up its counters.
    const std::int64_t worthwhile = std::int64_t{tiling.tileWidth} * tiling.tileHeight / std::max(4 * bins.count, 8192);
    const int parts =
        static_cast<int>(std::clamp<std::int64_t>(worthwhile, 1, divideUp(cv::getNumThreads(), tiling.rows)));
    const int rowsPerPart = divideUp(tiling.tileHeight, parts);

    forEachInParallel(tiling.rows * parts, job, [&](int index) {
        const int tileRow = index / parts;
        const int firstRow = index % parts * rowsPerPart;
        ToneRows<T> rows(pixels, tones);
        detail::Counters counters(toneTotal * tiling.columns, bins.count);
        const auto countRow = [&](int tone, const auto* samples) {
            for (int column = 0; column < tiling.columns; ++column) {
                const int histogram = tone * tiling.columns + column;
                const int left = column * tiling.tileWidth;
                const int inside = std::clamp(pixels.cols - left, 0, tiling.tileWidth);
                if (inside > 0) counters.count(histogram, samples + left, inside, bins.forTone(tone));
                for (int x = left + inside; x < left + tiling.tileWidth; ++x)
                    counters.count(histogram, samples + borderIndex(x, pixels.cols, Border::Mirror), 1,
                                   bins.forTone(tone));
            }
        };
        for (int row = firstRow; row < std::min(firstRow + rowsPerPart, tiling.tileHeight); ++row) {
            job.throwIfStopped();
            rows.read(borderIndex(tileRow * tiling.tileHeight + row, pixels.rows, Border::Mirror), countRow);
        }

        const std::scoped_lock lock(mutex);
        for (int tone = 0; tone < toneTotal; ++tone) {
            for (int column = 0; column < tiling.columns; ++column) {
                const std::size_t tile = (tone * tiling.rows + tileRow) * tiling.columns + column;
                counters.addTo(tone * tiling.columns + column, &counts[tile * bins.count]);
            }
        }
    });
    return counts;
}

std::vector<std::uint32_t> countEvenly(const cv::Mat& pixels, Tones tones, const Tiling& tiling, const EvenBins& bins,
                                       const Job& job);

}  // namespace warplight
