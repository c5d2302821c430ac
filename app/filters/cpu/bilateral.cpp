#include "app/filters/cpu/bilateral.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include <opencv2/core.hpp>

#include "app/image/image.h"
#include "app/image/wide_vectors.h"

namespace warplight {
namespace {

/// A tile's row is a few vectors long, and its tones with their halo stay in cache.
constexpr int kTileWidth = 128;
constexpr int kTileHeight = 64;
constexpr int kStride = kTileWidth + 2 * kLargestBilateralRadius + 2;
constexpr int kOpacityLine = 3;
constexpr int kRowStride = (kOpacityLine + 1) * kStride;

/// 2^-x for x >= 0, to 3 parts in a million, in a form that vectorizes. It stops short of slow subnormal results.
float negativeExp2(float x) {
    constexpr float kRounder = 12582912.F;
    const auto bounded = std::bit_cast<float>(std::min(std::bit_cast<int>(x), std::bit_cast<int>(60.F)));
    const float rounded = kRounder - bounded;
    const float f = (kRounder - rounded) - bounded;
    const float power = 1 + f * (0.693121034F + f * (0.240223490F + f * (0.0559219758F + f * 0.00966636852F)));
    return std::bit_cast<float>(std::bit_cast<unsigned>(power) + (std::bit_cast<unsigned>(rounded) << 23U));
}

/// For each row of the tile and its halo: a line of tones for each colour, and a line of opacities.
template <class T, int kChannels>
void loadTile(const cv::Mat& source, cv::Rect tile, const Bilateral& filter, float* tones) {
    const int radius = filter.radius;
    const int width = tile.width + 2 * radius;
    cv::Mat padded;
    cv::copyMakeBorder(source(tile), padded, radius, radius, radius, radius, cv::BORDER_REFLECT_101);
    for (int y = 0; y < padded.rows; ++y, tones += kRowStride) {
        const T* row = padded.ptr<T>(y);
        for (int x = 0; x < width; ++x)
            for (int c = 0; c < Format{.channels = kChannels}.colourChannels(); ++c)
                tones[c * kStride + x] = filter.toneOf(row[x * kChannels + c]);
        if (!filter.weighsByOpacity) continue;
        for (int x = 0; x < width; ++x)
            tones[kOpacityLine * kStride + x] = opacityOf(kChannels, [&](int c) { return row[x * kChannels + c]; });
    }
}

template <int kColours>
struct RowOfMeans {
    float differences[kColours][kTileWidth] = {};
    float weights[kTileWidth] = {};

    template <bool kWeighted>
    void add(const float* centres, const float* neighbours, float distanceSquared) {
        for (int x = 0; x < kTileWidth; ++x) {
            float gaps[kColours];
            for (int c = 0; c < kColours; ++c) gaps[c] = neighbours[c * kStride + x] - centres[c * kStride + x];
            float gap = std::abs(gaps[0]);
            for (int c = 1; c < kColours; ++c) gap += std::abs(gaps[c]);
            float weight = negativeExp2(gap * gap + distanceSquared);
            if constexpr (kWeighted) weight *= neighbours[kOpacityLine * kStride + x];
            for (int c = 0; c < kColours; ++c) differences[c][x] += weight * gaps[c];
            weights[x] += weight;
        }
    }

    void addDisc(const float* centres, const Bilateral& filter) {
        for (int dx = -filter.radius; dx <= filter.radius; ++dx) {
            for (int dy = -filter.halfHeight(dx); dy <= filter.halfHeight(dx); ++dy) {
                const float* neighbours = centres + dy * kRowStride + dx;
                const float distanceSquared = (dx * dx + dy * dy) * filter.distanceScale * filter.distanceScale;
                if (filter.weighsByOpacity) {
                    add<true>(centres, neighbours, distanceSquared);
                } else {
                    add<false>(centres, neighbours, distanceSquared);
                }
            }
        }
    }
};

template <class T, int kChannels>
void smoothTile(const cv::Mat& source, cv::Rect tile, const Bilateral& filter, cv::Mat& target) {
    constexpr int kColours = Format{.channels = kChannels}.colourChannels();
    std::vector<float> tones(std::size_t{kRowStride} * (tile.height + 2 * filter.radius));
    loadTile<T, kChannels>(source, tile, filter, tones.data());
    for (int y = 0; y < tile.height; ++y) {
        const float* centres = tones.data() + (y + filter.radius) * kRowStride + filter.radius;
        RowOfMeans<kColours> means;
        means.addDisc(centres, filter);

        const T* in = source.ptr<T>(tile.y + y, tile.x);
        T* out = target.ptr<T>(tile.y + y, tile.x);
        for (int x = 0; x < tile.width; ++x) {
            const bool seen = !filter.weighsByOpacity || centres[kOpacityLine * kStride + x] > 0;
            for (int c = 0; c < kChannels; ++c) {
                const T sample = in[x * kChannels + c];
                out[x * kChannels + c] =
                    seen && c < kColours ? filter.smoothed(sample, means.differences[c][x], means.weights[x]) : sample;
            }
        }
    }
}

WARPLIGHT_WIDE_VECTORS void smoothAnyTile(const cv::Mat& source, cv::Rect tile, Bilateral filter, cv::Mat& target) {
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        withChannelCount(source.channels(),
                         [&](auto channels) { smoothTile<T, channels()>(source, tile, filter, target); });
    });
}

}  // namespace

void bilateral(const cv::Mat& source, cv::Mat& target, const Bilateral& filter, const Job& job) {
    const int tilesAcross = divideUp(source.cols, kTileWidth);
    forEachInParallel(tilesAcross * divideUp(source.rows, kTileHeight), job, [&](int index) {
        const cv::Rect tile(index % tilesAcross * kTileWidth, index / tilesAcross * kTileHeight, kTileWidth,
                            kTileHeight);
        smoothAnyTile(source, tile & cv::Rect({}, source.size()), filter, target);
    });
}

}  // namespace warplight
