#include "app/filters/cpu/bilateral.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include <opencv2/core.hpp>

#include "app/image/image.h"
#include "app/image/wide_vectors.h"

namespace warplight {
namespace {

/// A tile's planes stay in cache, and a run's sums in registers.
constexpr int kTileWidth = 256;
constexpr int kTileHeight = 64;
constexpr int kRun = 64;

/// Turns each x >= 0 into 2^-x, to 3 parts in a million, and stops short of slow subnormal results. Every step goes
/// over the whole run, so that the processor always has independent vectors to work on.
void negativeExp2(float (&run)[kRun]) {
    constexpr float kRounder = 12582912.F;
    float rounded[kRun];
    float fractions[kRun];
    for (int i = 0; i < kRun; ++i) {
        const auto bounded = std::bit_cast<float>(std::min(std::bit_cast<int>(run[i]), std::bit_cast<int>(60.F)));
        rounded[i] = kRounder - bounded;
        fractions[i] = (kRounder - rounded[i]) - bounded;
    }
    for (int i = 0; i < kRun; ++i) run[i] = 0.0559219758F + fractions[i] * 0.00966636852F;
    for (int i = 0; i < kRun; ++i) run[i] = 0.240223490F + fractions[i] * run[i];
    for (int i = 0; i < kRun; ++i) run[i] = 0.693121034F + fractions[i] * run[i];  // NOLINT(*-std-numbers)
    for (int i = 0; i < kRun; ++i) run[i] = 1 + fractions[i] * run[i];
    for (int i = 0; i < kRun; ++i)
        run[i] = std::bit_cast<float>(std::bit_cast<unsigned>(run[i]) + (std::bit_cast<unsigned>(rounded[i]) << 23U));
}

struct Neighbour {
    int offset;
    float distanceSquared;
};

/// The disc without its centre, in planes of this width.
std::vector<Neighbour> neighboursOf(const Bilateral& filter, int width) {
    std::vector<Neighbour> disc;
    for (int dx = -filter.radius; dx <= filter.radius; ++dx)
        for (int dy = -filter.halfHeight(dx); dy <= filter.halfHeight(dx); ++dy)
            if (dx != 0 || dy != 0)
                disc.emplace_back(dy * width + dx, (dx * dx + dy * dy) * filter.distanceScale * filter.distanceScale);
    return disc;
}

/// A tile and its halo as float planes, widened to whole runs.
struct Tile {
    Tile(const cv::Mat& source, cv::Rect area, const Bilateral& filter)
        : inner(filter.radius, filter.radius, area.width, area.height) {
        const int radius = filter.radius;
        cv::Mat padded;
        cv::copyMakeBorder(source(area), padded, radius, radius, radius,
                           radius + roundUp(area.width, kRun) - area.width, cv::BORDER_REFLECT_101);
        cv::split(padded, samples);
        for (cv::Mat& plane : samples) plane.convertTo(plane, CV_32F);
        if (!filter.weighsByOpacity) return;
        opacities.create(padded.size());
        withSampleType(formatOf(source).sample, [&]<class T>(T) {
            const int channels = source.channels();
            for (std::size_t i = 0; i < padded.total(); ++i)
                opacities[0][i] = opacityOf(channels, [&](int c) { return padded.ptr<T>()[i * channels + c]; });
        });
    }

    cv::Rect inner;
    std::vector<cv::Mat> samples;
    cv::Mat_<float> opacities;
};

template <int kColours, bool kWeighted>
void smoothRun(Tile& tile, const std::array<cv::Mat_<float>, kColours>& tones, int start,
               const std::vector<Neighbour>& disc, Bilateral filter) {
    const auto opacity = [&](int at) { return kWeighted ? tile.opacities[0][at] : 1; };
    float differences[kColours][kRun] = {};
    float weights[kRun];
    for (int i = 0; i < kRun; ++i) weights[i] = opacity(start + i);
    for (const Neighbour& neighbour : disc) {
        const int other = start + neighbour.offset;
        const auto gap = [&](int c, int i) { return tones[c][0][other + i] - tones[c][0][start + i]; };
        float likeness[kRun];
        for (int i = 0; i < kRun; ++i) {
            float gaps = std::abs(gap(0, i));
            for (int c = 1; c < kColours; ++c) gaps += std::abs(gap(c, i));
            likeness[i] = gaps * gaps + neighbour.distanceSquared;
        }
        negativeExp2(likeness);
        for (int i = 0; i < kRun; ++i) {
            const float weight = likeness[i] * opacity(other + i);
            for (int c = 0; c < kColours; ++c) differences[c][i] += weight * gap(c, i);
            weights[i] += weight;
        }
    }
    for (int c = 0; c < kColours; ++c) {
        float* samples = tile.samples[c].ptr<float>() + start;
        for (int i = 0; i < kRun; ++i)
            if (opacity(start + i) > 0) samples[i] = filter.smoothed(samples[i], differences[c][i], weights[i]);
    }
}

template <int kColours>
void smoothColours(Tile& tile, Bilateral filter) {
    const int width = tile.samples[0].cols;
    std::array<cv::Mat_<float>, kColours> tones;
    for (int c = 0; c < kColours; ++c) {
        tones[c].create(tile.samples[c].size());
        const std::span samples(tile.samples[c].ptr<float>(), tile.samples[c].total());
        std::ranges::transform(samples, tones[c][0], [&](float sample) { return filter.toneOf(sample); });
    }
    const std::vector<Neighbour> disc = neighboursOf(filter, width);
    for (int y = tile.inner.y; y < tile.inner.br().y; ++y) {
        for (int x = tile.inner.x; x < tile.inner.br().x; x += kRun) {
            if (filter.weighsByOpacity) {
                smoothRun<kColours, true>(tile, tones, y * width + x, disc, filter);
            } else {
                smoothRun<kColours, false>(tile, tones, y * width + x, disc, filter);
            }
        }
    }
}

WARPLIGHT_WIDE_VECTORS void smooth(Tile& tile, const Bilateral& filter) {
    if (tile.samples.size() < 3) return smoothColours<1>(tile, filter);
    smoothColours<3>(tile, filter);
}

}  // namespace

void bilateral(const cv::Mat& source, cv::Mat& target, const Bilateral& filter, const Job& job) {
    const int tilesAcross = divideUp(source.cols, kTileWidth);
    forEachInParallel(tilesAcross * divideUp(source.rows, kTileHeight), job, [&](int index) {
        const cv::Point corner(index % tilesAcross * kTileWidth, index / tilesAcross * kTileHeight);
        const cv::Rect area = cv::Rect(corner, cv::Size(kTileWidth, kTileHeight)) & cv::Rect({}, source.size());
        Tile tile(source, area, filter);
        smooth(tile, filter);
        for (cv::Mat& plane : tile.samples) plane(tile.inner).convertTo(plane, target.depth());
        cv::merge(tile.samples, target(area));
    });
}

}  // namespace warplight
