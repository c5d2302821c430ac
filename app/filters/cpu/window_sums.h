#pragma once

// The CPU's side of gpu/kernels/window_sums.cuh, with the same operations and the same results. Each thread slides
// down a band of rows, keeps the sums of the window's columns, and takes window sums from their prefix sums.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include <opencv2/core/utility.hpp>

#include "app/image/bands.h"
#include "app/image/image.h"
#include "app/image/wide_vectors.h"
#include "gpu/kernels/summands.h"

namespace warplight::cpu {

/// The rows of an image, above and below it too. `T` need not be the matrix's own type.
template <class T>
class BorderedRows {
public:
    BorderedRows(const cv::Mat& pixels, Border border)
        : pixels_(pixels), border_(border), zeros_(pixels.cols * pixels.elemSize() / sizeof(T)) {}

    const T* zeros() const { return zeros_.data(); }
    const T* operator[](int y) const {
        const int inside = borderIndex(y, pixels_.rows, border_);
        return inside < 0 ? zeros() : pixels_.ptr<T>(inside);
    }

private:
    cv::Mat pixels_;
    Border border_;
    std::vector<T> zeros_;
};

/// One summand's sums along a row, interleaved as the pixels are.
template <class Summand>
class RowOfSums {
public:
    using Column = Summand::Column;
    using Sum = Summand::Sum;

    struct Windows {
        const Sum* ahead;
        const Sum* behind;

        Sum operator[](std::size_t index) const { return ahead[index] - behind[index]; }
    };

    RowOfSums(const Summand& summand, const Format& format)
        : summand_(summand), format_(format), columns_(static_cast<std::size_t>(format.width + 1) * format.channels) {}

    template <class T>
    void slide(const T* entering, const T* leaving) {
        const Summand summand = summand_;
        Column* const columns = columns_.data();
        const std::size_t count = columns_.size() - format_.channels;
        for (std::size_t i = 0; i < count; ++i) columns[i] += summand(entering[i]) - summand(leaving[i]);
    }

    void add(const RowOfSums& other) {
        for (std::size_t i = 0; i < columns_.size(); ++i) columns_[i] += other.columns_[i];
    }

    /// `margins` are the columns that stand for those before and after the row. Valid until the next call.
    Windows sumAcross(std::span<const int> margins) {
        const std::size_t radius = margins.size() / 2;
        prefixes_.resize(columns_.size() + margins.size() * format_.channels);
        withChannelCount(format_.channels, [&](auto channels) {
            std::array<Sum, channels()> sums{};
            Sum* prefix = prefixes_.data() + channels();
            const auto append = [&, columns = columns_.data()](std::size_t x) {
                for (int c = 0; c < channels(); ++c) *prefix++ = sums[c] += columns[x * channels() + c];
            };
            for (const int x : margins.first(radius)) append(x);
            for (std::size_t x = 0, width = format_.width; x < width; ++x) append(x);
            for (const int x : margins.last(radius)) append(x);
        });
        return {prefixes_.data() + (2 * radius + 1) * format_.channels, prefixes_.data()};
    }

private:
    Summand summand_;
    Format format_;
    std::vector<Column> columns_;  ///< And one more pixel, of zeros.
    std::vector<Sum> prefixes_;
};

template <class Operation, class Summands = decltype(Operation::summands)>
class WindowSums;

template <class Operation, class... Summands>
class WindowSums<Operation, std::tuple<Summands...>> {
public:
    /// `centres` is the image that is filtered; `source` the one that is summed, most often the same.
    WindowSums(const cv::Mat& source, const cv::Mat& centres, const Operation::Settings& settings,
               const ImageSurvey& survey)
        : operation_(settings, survey),
          window_(settings.window),
          rows_(source, window_.border),
          centres_(centres),
          format_(formatOf(centres)),
          channelOf_(static_cast<std::size_t>(format_.width) * format_.channels) {
        for (int i = 0; i < 2 * window_.radius; ++i) {
            const int x = borderIndex(i - window_.radius + (i < window_.radius ? 0 : format_.width), format_.width,
                                      window_.border);
            margins_.push_back(x < 0 ? format_.width : x);
        }
        for (std::size_t i = 0; i < channelOf_.size(); ++i) channelOf_[i] = i % format_.channels;
    }

    void writeTo(cv::Mat& target, const Job& job) const {
        const int height = bandHeight();
        const int bands = divideUp(format_.height, height);
        const int side = window_.side();

        // A window that is several bands tall starts from their sums, which are added up only once.
        const int bandsLookedUp = side > 2 * height ? side / height : 0;
        std::vector<Sums> bandSums(bandsLookedUp > 0 ? bands - 1 + bandsLookedUp : 0, zeroSums());
        forEachInParallel(static_cast<int>(bandSums.size()), {job.stop},
                          [&](int band) { addRows(bandSums[band], band * height - window_.radius, height); });

        forEachInParallel(bands, job, [&](int band) {
            Sums sums = zeroSums();
            for (int below = band; below < band + bandsLookedUp; ++below)
                (part<Summands>(sums).add(part<Summands>(bandSums[below])), ...);
            const int top = band * height;
            addRows(sums, top - window_.radius + bandsLookedUp * height, side - bandsLookedUp * height);
            for (int y = top; y < std::min(top + height, format_.height); ++y) {
                if (y > top) slide(sums, rows_[y + window_.radius], rows_[y - window_.radius - 1]);
                finishRow(y, target.ptr<typename Operation::Out>(y), part<Summands>(sums).sumAcross(margins_)...);
            }
        });
    }

private:
    using Sums = std::tuple<RowOfSums<Summands>...>;

    template <class Summand>
    static RowOfSums<Summand>& part(Sums& sums) {
        return std::get<RowOfSums<Summand>>(sums);
    }

    /// The same number of bands for each thread, and short enough to stop soon.
    int bandHeight() const {
        constexpr int kLeast = 16;
        constexpr int kMost = 128;
        const int bands = roundUp(divideUp(format_.height, kMost), std::max(cv::getNumThreads(), 1));
        return std::max(divideUp(format_.height, bands), kLeast);
    }

    Sums zeroSums() const { return {RowOfSums(std::get<Summands>(operation_.summands), format_)...}; }

    WARPLIGHT_WIDE_VECTORS void slide(Sums& sums, const Operation::In* entering, const Operation::In* leaving) const {
        (part<Summands>(sums).slide(entering, leaving), ...);
    }

    void addRows(Sums& sums, int first, int count) const {
        for (int y = first; y < first + count; ++y) slide(sums, rows_[y], rows_.zeros());
    }

    WARPLIGHT_WIDE_VECTORS void finishRow(int y, Operation::Out* __restrict results,
                                          const RowOfSums<Summands>::Windows... windows) const {
        const Operation operation = operation_;
        const auto* const centres = centres_.ptr<typename Operation::Centre>(y);
        const int* const channels = channelOf_.data();
        for (std::size_t i = 0, count = channelOf_.size(); i < count; ++i)
            results[i] = operation(centres[i], channels[i], windows[i]...);
    }

    Operation operation_;
    SquareWindow window_;
    BorderedRows<typename Operation::In> rows_;
    cv::Mat centres_;
    Format format_;
    std::vector<int> channelOf_;  ///< For each sample of a row, so that one vectorized loop serves every channel count.
    std::vector<int> margins_;
};

}  // namespace warplight::cpu
