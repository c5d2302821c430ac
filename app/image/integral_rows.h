#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <opencv2/core/mat.hpp>
#include <opencv2/core/utility.hpp>

#include "app/image/bands.h"
#include "gpu/kernels/integral_math.h"

namespace warplight {

/// The rows of an integral table, from all threads. The constructor sums the columns of each band of rows; after that
/// no band needs another.
template <class T>
class IntegralRows {
public:
    using Total = TotalOf<T>;

    IntegralRows(const cv::Mat& pixels, Summand summand, const Job& job)
        : pixels_(pixels),
          summand_(summand),
          job_(job),
          bands_(std::min(divideUp(pixels.rows, kLeastRows), kBands)),
          above_(bands_ + 1, std::vector<Total>(static_cast<std::size_t>(pixels.cols) * pixels.channels())) {
        forEachInParallel(bands_, {job.stop}, [&](int band) {
            for (int y = top(band); y < top(band + 1); ++y) addRow(y, above_[band + 1]);
        });
        for (int band = 1; band < bands_; ++band)
            std::ranges::transform(above_[band], above_[band + 1], above_[band + 1].begin(), std::plus());
    }

    Total total(int channel) const {
        Total sum = 0;
        for (std::size_t i = channel; i < above_.back().size(); i += pixels_.channels()) sum += above_.back()[i];
        return sum;
    }

    /// Calls `visit(y, entries)`. The entries are interleaved as the pixels are, and each includes its own pixel.
    void forEach(const std::function<void(int, std::span<const Total>)>& visit) const {
        forEachInParallel(bands_, job_, [&](int band) {
            std::vector<Total> entries = above_[band];
            for (std::size_t i = pixels_.channels(); i < entries.size(); ++i)
                entries[i] += entries[i - pixels_.channels()];
            for (int y = top(band); y < top(band + 1); ++y) {
                withChannelCount(pixels_.channels(),
                                 [&](auto channels) { addPrefixSums<channels()>(y, entries.data()); });
                visit(y, entries);
            }
        });
    }

private:
    // Not tied to the number of threads, so that doubles round alike on every machine.
    static constexpr int kBands = 64;
    static constexpr int kLeastRows = 32;

    int top(int band) const { return static_cast<int>(std::int64_t{pixels_.rows} * band / bands_); }

    /// Gives `loop` the function from a sample to its summand, with the choice made outside the loop.
    void withSummand(const auto& loop) const {
        if (summand_ == Summand::Sample)
            return loop([](T sample) { return summandOf<Total>(sample, Summand::Sample); });
        loop([summand = summand_](T sample) { return summandOf<Total>(sample, summand); });
    }

    void addRow(int y, std::span<Total> columns) const {
        withSummand([columns, samples = pixels_.ptr<T>(y)](auto summand) {
            for (std::size_t i = 0; i < columns.size(); ++i) columns[i] += summand(samples[i]);
        });
    }

    template <int kChannels>
    void addPrefixSums(int y, Total* entries) const {
        withSummand([entries, samples = pixels_.ptr<T>(y), count = above_[0].size()](auto summand) {
            Total sums[kChannels]{};
            for (std::size_t i = 0; i < count; i += kChannels)
                for (int c = 0; c < kChannels; ++c) entries[i + c] += sums[c] += summand(samples[i + c]);
        });
    }

    cv::Mat pixels_;
    Summand summand_;
    Job job_;
    int bands_;
    std::vector<std::vector<Total>> above_;  ///< For each band and the image's end, the column sums of all rows above.
};

}  // namespace warplight
