#include "app/filters/cpu/histogram_filters.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "app/image/counting.h"
#include "gpu/kernels/histogram_math.h"

namespace warplight::cpu {
namespace {

template <class Bins>
void narrow(Extent& extent, const Bins& bins, int tone, const std::vector<std::uint32_t>& histograms,
            const Percentiles& percentiles) {
    const auto binOf = bins.forTone(tone);
    for (int end = 0; end < 2; ++end) {
        std::vector<std::uint64_t> before(Bins::kDigits + 1);
        for (int other = 0; other < std::ssize(histograms) / Bins::count; ++other)
            if (percentiles.pooled || other == tone)
                std::transform(before.begin() + 1, before.end(), &histograms[other * Bins::count + binOf.firstBin(end)],
                               before.begin() + 1, std::plus());
        std::partial_sum(before.begin(), before.end(), before.begin());

        RankSearch& search = extent.ends[end];
        if (bins.pass == 0) search = RankSearch::start(percentiles.shares[end], before.back());
        const auto digit = std::upper_bound(before.begin(), before.end() - 1, search.rank) - before.begin() - 1;
        search = search.narrowedTo(digit, std::countr_zero(unsigned{Bins::kDigits}), before[digit]);
    }
}

/// Radix selection, as percentile_math.h describes it. Caches take wider digits than shared memory does.
template <class T>
std::vector<Extent> findExtents(const cv::Mat& source, Tones tones, const Percentiles& percentiles, const Job& job) {
    using Bins = DigitBins<T, sizeof(T) == 1 ? 8 : 16>;
    const Tiling whole = Tiling::whole(formatOf(source));
    std::vector<Extent> extents(toneCount(formatOf(source), tones));
    for (int pass = 0; pass < Bins::kPasses; ++pass) {
        const Bins bins{pass, extents.data()};
        std::vector<std::uint32_t> histograms;
        if constexpr (Bins::kPasses == 1) {
            histograms = countTones<T>(source, tones, whole, ValueBins<T>{}, job);
        } else {
            histograms = countTones<T>(source, tones, whole, bins, job.part(pass, Bins::kPasses));
        }
        for (int tone = 0; tone < std::ssize(extents); ++tone)
            narrow(extents[tone], bins, tone, histograms, percentiles);
    }
    return extents;
}

/// The finest histogram of each tone.
template <class T>
class FineHistograms {
public:
    FineHistograms(const cv::Mat& source, Tones tones, const FloatCover& cover, const Levels& levels, const Job& job) {
        constexpr int kStages = std::is_floating_point_v<T> ? 2 : 1;
        if constexpr (std::is_floating_point_v<T>) {
            extents_ = findExtents<T>(source, tones, cover.percentiles, job.part(0, kStages));
            bins_ = {extents_.data(), cover.margin, levels};
        }
        counts_ = countTones<T>(source, tones, Tiling::whole(formatOf(source)), bins_, job.part(kStages - 1, kStages));
    }

    const FineBins<T>& bins() const { return bins_; }
    const std::uint32_t* of(int tone) const { return &counts_[tone * kBins]; }

    /// Calls `visit(bin, standing)` for each bin.
    template <class Tally, class Visit>
    void scan(int tone, const Visit& visit) const {
        Standing<Tally> standing;
        for (int bin = 0; bin < kBins; ++bin) standing.all = standing.all + Tally::of(bin, of(tone)[bin]);
        for (int bin = 0; bin < kBins; ++bin) {
            standing.upTo = standing.upTo + Tally::of(bin, of(tone)[bin]);
            visit(bin, standing);
        }
    }

private:
    static constexpr int kBins = FineBins<T>::count;

    std::vector<Extent> extents_;  ///< Float bins point into it.
    FineBins<T> bins_{};
    std::vector<std::uint32_t> counts_;
};

template <class T>
void equalizeTones(const cv::Mat& source, cv::Mat& target, Tones tones, const Levels& levels, const Job& job) {
    const FineHistograms<T> histograms(source, tones, kEqualizingCover, levels, job.part(0, 2));
    std::vector<EqualizingTable<T>> tables(toneCount(formatOf(source), tones));
    for (int tone = 0; tone < std::ssize(tables); ++tone)
        histograms.template scan<Occupancy>(tone, [&](int bin, const Standing<Occupancy>& standing) {
            tables[tone].fill(bin, standing, histograms.of(tone), levels);
        });

    // The way to luma and back would not be exact.
    if (std::ranges::all_of(tables, &EqualizingTable<T>::flat)) return source.copyTo(target);
    mapToneRows<T>(
        source, target, tones, levels, job.part(1, 2), [&](int, int tone, const auto* samples, auto* results) {
            if (tables[tone].flat) return;  // One of several channels, which are mapped in place.
            mapRow(samples, results, source.cols, tables[tone].curve(histograms.bins().forTone(tone), levels));
        });
}

}  // namespace

void equalize(const cv::Mat& source, cv::Mat& target, Tones tones, const Levels& levels, const Job& job) {
    withSampleType(formatOf(source).sample, [&]<class T>(T) { equalizeTones<T>(source, target, tones, levels, job); });
}

void stretch(const cv::Mat& source, cv::Mat& target, const Percentiles& percentiles, const Levels& levels,
             Beyond beyond, const Job& job) {
    // Pooled channels are one wide channel.
    const cv::Mat from = percentiles.pooled ? source.reshape(1) : source;
    cv::Mat to = percentiles.pooled ? target.reshape(1) : target;
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        std::vector<Ramp> ramps;
        for (const Extent& extent : findExtents<T>(from, Tones::EachChannel, percentiles, job.part(0, 2)))
            ramps.push_back(stretchingRamp<T>(extent, levels, beyond));
        mapToneRows<T>(from, to, Tones::EachChannel, levels, job.part(1, 2),
                       [&](int, int tone, const auto* samples, auto* results) {
                           mapRow(samples, results, from.cols,
                                  [ramp = ramps[tone]](float sample) { return toSample<T>(ramp(sample)); });
                       });
    });
}

float otsuThreshold(const cv::Mat& source, const Levels& levels, const Job& job) {
    return withSampleType(formatOf(source).sample, [&]<class T>(T) {
        const FineHistograms<T> histograms(source, Tones::EachChannel, kOtsuCover, levels, job);
        std::uint64_t best = 0;
        histograms.template scan<Moments>(0, [&](int bin, const Standing<Moments>& standing) {
            best = std::max(best, OtsuScore::of(bin, standing));
        });
        return OtsuScore::threshold(best, histograms.bins());
    });
}

}  // namespace warplight::cpu
