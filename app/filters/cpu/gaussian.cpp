#include "app/filters/cpu/gaussian.h"

#include <algorithm>
#include <array>
#include <vector>

#include "app/image/image.h"
#include "app/image/wide_vectors.h"
#include "gpu/kernels/arithmetic.h"

// One row of results at a time: down the source's rows into a padded line, and then along that line. Nothing but the
// line is ever stored, and each pass goes in runs whose sums stay in the first cache.

namespace warplight::cpu {
namespace {

constexpr int kRun = 1024;

/// `line(offset)` gives the samples that far from the centre, and `weights` starts at the centre.
template <class Sum, class Line>
void weigh(Sum* __restrict sums, int count, const std::vector<Sum>& weights, const Line& line) {
    std::transform(line(0), line(0) + count, sums, [weight = weights[0]](Sum sample) { return weight * sample; });
    for (int offset = 1; offset < std::ssize(weights); ++offset) {
        const auto* const before = line(-offset);
        const auto* const after = line(offset);
        const Sum weight = weights[offset];
        if (weight == 0) continue;  // This also keeps GCC from joining two passes into one that it cannot vectorize.
        for (int x = 0; x < count; ++x) sums[x] += weight * (before[x] + after[x]);
    }
}

template <class T>
class RowBlur {
public:
    RowBlur(const cv::Mat& source, std::span<const float> taps, Border border)
        : source_(source),
          border_(border),
          radius_(static_cast<int>(taps.size() / 2)),
          channels_(source.channels()),
          samples_(source.cols * channels_),
          rows_(taps.size()),
          zeros_(samples_),
          line_(samples_ + 2 * radius_ * channels_) {
        for (const float tap : taps.subspan(radius_)) {
            down_.push_back(static_cast<ColumnSum>(tap * kColumnScale));
            across_.push_back(tap / kColumnScale);
        }
    }

    /// Writes `finish(sample, blurred)` for each sample of row `y`.
    template <class Finish>
    void operator()(int y, T* __restrict results, Finish finish) {
        blurDown(y);
        padLine();
        std::array<float, kRun> sums;  // NOLINT(*-member-init)
        for (int first = 0; first < samples_; first += kRun) {
            const int count = std::min(kRun, samples_ - first);
            weigh(sums.data(), count, across_, [&](int offset) { return pixel(offset) + first; });
            std::transform(sums.begin(), sums.begin() + count, source_.ptr<T>(y) + first, results + first,
                           [finish](float sum, T sample) { return finish(sample, rounded(sum)); });
        }
    }

private:
    // Sums of bytes fit 16 bits after one pass, and a float's 24 after both.
    static constexpr bool kBytes = sizeof(T) == 1;
    using ColumnSum = std::conditional_t<kBytes, std::uint16_t, float>;
    static constexpr float kColumnScale = kBytes ? 256 : 1;

    static float rounded(float sum) { return kBytes ? static_cast<int>(sum + 0.5F) : sum; }  // NOLINT(*-roundings)
    float* pixel(int x) { return &line_[(x + radius_) * channels_]; }

    void blurDown(int y) {
        for (int offset = -radius_; offset <= radius_; ++offset) {
            const int row = borderIndex(y + offset, source_.rows, border_);
            rows_[radius_ + offset] = row < 0 ? zeros_.data() : source_.ptr<T>(row);
        }
        std::array<ColumnSum, kRun> sums;  // NOLINT(*-member-init)
        for (int first = 0; first < samples_; first += kRun) {
            const int count = std::min(kRun, samples_ - first);
            weigh(sums.data(), count, down_, [&](int offset) { return rows_[radius_ + offset] + first; });
            std::copy_n(sums.begin(), count, pixel(0) + first);
        }
    }

    void padLine() {
        for (int distance = 1; distance <= radius_ && border_ != Border::Zero; ++distance)
            for (const int x : {-distance, source_.cols - 1 + distance})
                std::copy_n(pixel(borderIndex(x, source_.cols, border_)), channels_, pixel(x));
    }

    const cv::Mat& source_;
    Border border_;
    int radius_;
    int channels_;
    int samples_;  ///< In a row.
    std::vector<ColumnSum> down_;
    std::vector<float> across_;
    std::vector<const T*> rows_;
    std::vector<T> zeros_;
    std::vector<float> line_;
};

WARPLIGHT_WIDE_VECTORS void blurRows(const cv::Mat& source, cv::Mat& target, std::span<const float> taps, Border border,
                                     std::optional<Sharpening> sharpening) {
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        RowBlur<T> blurRow(source, taps, border);
        for (int y = 0; y < source.rows; ++y) {
            if (sharpening) {
                blurRow(y, target.ptr<T>(y), [sharpen = *sharpening](T sample, float blurred) {
                    return toSample<T>(sharpen(sample, blurred));
                });
            } else {
                blurRow(y, target.ptr<T>(y), [](T, float blurred) { return toSample<T>(blurred); });
            }
        }
    });
}

}  // namespace

void blur(const cv::Mat& source, cv::Mat& target, std::span<const float> taps, Border border,
          std::optional<Sharpening> sharpening) {
    blurRows(source, target, taps, border, sharpening);
}

}  // namespace warplight::cpu
