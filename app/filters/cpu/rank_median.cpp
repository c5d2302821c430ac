// Each tile is sorted once. A window is then a set of ranks, held as bits; a step to the next pixel flips the bits of
// one edge in and one out, and the median is found by counting bits from where it last was.

#include "app/filters/cpu/rank_median.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

#include <opencv2/core.hpp>

#include "app/image/image.h"
#include "app/image/wide_vectors.h"
#include "gpu/kernels/arithmetic.h"
#include "gpu/kernels/median_math.h"

namespace warplight {
namespace {

using Rank = std::uint16_t;

struct Entry {
    std::uint32_t key;
    std::uint32_t place;
};

/// By radix, the lowest byte first.
template <class T>
std::vector<Entry> sortedEntries(const cv::Mat& tile) {
    std::vector<Entry> entries(tile.total());
    std::vector<Entry> spare(tile.total());
    for (std::uint32_t place = 0; place < entries.size(); ++place)
        entries[place] = {sortKeyOf(tile.ptr<T>()[place]), place};
    for (unsigned shift = 0; shift < 8 * sizeof(T); shift += 8) {
        std::array<unsigned, 256> starts{};
        for (const Entry& entry : entries) ++starts[entry.key >> shift & 0xFFU];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Entry& entry : entries) spare[starts[entry.key >> shift & 0xFFU]++] = entry;
        entries.swap(spare);
    }
    return entries;
}

class RankSet {
public:
    explicit RankSet(std::size_t ranks) : words_(divideUp(ranks, kWordBits)) {}

    void insert(unsigned rank) { below_ += flip(rank); }
    void erase(unsigned rank) { below_ -= flip(rank); }

    /// The member that has `order` others below it.
    unsigned select(int order) {
        while (below_ > order) below_ -= std::popcount(words_[--cursor_]);
        while (below_ + std::popcount(words_[cursor_]) <= order) below_ += std::popcount(words_[cursor_++]);
        std::uint64_t word = words_[cursor_];
        for (int skipped = below_; skipped < order; ++skipped) word &= word - 1;
        return cursor_ * kWordBits + std::countr_zero(word);
    }

private:
    static constexpr unsigned kWordBits = 64;

    /// Returns 1 if the rank lies before the cursor.
    int flip(unsigned rank) {
        words_[rank / kWordBits] ^= std::uint64_t{1} << rank % kWordBits;
        return rank / kWordBits < cursor_ ? 1 : 0;
    }

    std::vector<std::uint64_t> words_;
    unsigned cursor_ = 0;
    int below_ = 0;  ///< Members in the words before the cursor.
};

/// The median of every whole window, visited back and forth so that each step moves by one pixel.
WARPLIGHT_WIDE_VECTORS cv::Mat_<Rank> medianRanks(const cv::Mat_<Rank>& ranks, int side) {
    cv::Mat_<Rank> medians(ranks.rows - side + 1, ranks.cols - side + 1);
    RankSet window(ranks.total());
    const auto exchange = [&](const Rank* leaving, const Rank* entering, std::ptrdiff_t step) {
        for (int i = 0; i < side; ++i) {
            window.erase(leaving[i * step]);
            window.insert(entering[i * step]);
        }
    };
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) window.insert(ranks(y, x));

    int x = 0;
    for (int y = 0; y < medians.rows; ++y) {
        if (y > 0) exchange(&ranks(y - 1, x), &ranks(y - 1 + side, x), 1);
        medians(y, x) = window.select(side * side / 2);
        const bool rightwards = y % 2 == 0;
        for (int step = 1; step < medians.cols; ++step) {
            const Rank* leaving = &ranks(y, rightwards ? x : x + side - 1);
            exchange(leaving, rightwards ? leaving + side : leaving - side, ranks.cols);
            x += rightwards ? 1 : -1;
            medians(y, x) = window.select(side * side / 2);
        }
    }
    return medians;
}

template <class T>
void filterTile(const cv::Mat& padded, int side, cv::Mat_<T> target) {
    const std::vector<Entry> entries = sortedEntries<T>(padded);
    cv::Mat_<Rank> ranks(padded.size());
    for (std::size_t rank = 0; rank < entries.size(); ++rank) ranks[0][entries[rank].place] = rank;
    const cv::Mat_<Rank> medians = medianRanks(ranks, side);
    for (int y = 0; y < target.rows; ++y)
        for (int x = 0; x < target.cols; ++x) target(y, x) = sampleOfSortKey<T>(entries[medians(y, x)].key);
}

}  // namespace

cv::Mat medianByRanks(const cv::Mat& plane, int radius, const Job& job) {
    // A larger tile sorts less halo for each result, but spreads a window's bits more thinly.
    const int tileSide = 16 + 5 * radius;
    const cv::Mat medians(plane.size(), plane.type());
    cv::Mat padded;
    for (int top = 0; top < plane.rows; top += tileSide) {
        for (int left = 0; left < plane.cols; left += tileSide) {
            job.throwIfStopped();
            const cv::Rect tile = cv::Rect(left, top, tileSide, tileSide) & cv::Rect({}, plane.size());
            cv::copyMakeBorder(plane(tile), padded, radius, radius, radius, radius, cv::BORDER_REPLICATE);
            withSampleType(formatOf(plane).sample,
                           [&]<class T>(T) { filterTile<T>(padded, 2 * radius + 1, medians(tile)); });
        }
    }
    return medians;
}

}  // namespace warplight
