#include "app/image/patch.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include <opencv2/core/utility.hpp>

namespace warplight {
namespace {

TexelSource texelSource(const Image& image) {
    return {.data = reinterpret_cast<const std::byte*>(image.pixels.data),
            .format = image.format(),
            .pixelStride = image.pixels.elemSize(),
            .rowStride = image.pixels.step,
            .channelStride = image.pixels.elemSize1(),
            .black = static_cast<float>(image.content.levels.black),
            .perSample = static_cast<float>(1 / image.content.levels.span())};
}

/// Not on OpenCV's threads: they serve one caller at a time, and a filter that found them taken would run on one core.
cv::Mat makePatch(const PatchArea& area, const std::function<void(int y, Texel* row)>& makeRow) {
    cv::Mat patch(area.down.count, area.across.count, CV_32FC4);
    std::atomic<int> next = 0;
    std::vector<std::jthread> threads(std::clamp(cv::getNumberOfCPUs(), 1, patch.rows));
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (int y = next++; y < patch.rows; y = next++) makeRow(y, patch.ptr<Texel>(y));
        });
    }
    threads.clear();
    return patch;
}

/// meanTexel for pixels that all weigh the same, which lets whole rows be summed first, in vector instructions.
template <class T>
void meanOfOpaqueRow(const TexelSource& source, const PatchArea& area, int y, Texel* texels) {
    const Format& format = source.format;
    const Bell down(area.down, y, format.height);
    const Bell last(area.across, area.across.count - 1, format.width);
    const int left = Bell(area.across, 0, format.width).first;

    std::vector<float> sums(static_cast<std::size_t>(last.first + last.count - left) * format.channels);
    float downTotal = 0;
    for (int tap = 0; tap < down.count; ++tap) {
        const auto* samples =
            reinterpret_cast<const T*>(source.data + (down.first + tap) * source.rowStride + left * source.pixelStride);
        const float weight = down.weight(tap);
        const float black = source.black;
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * (samples[i] - black);
        downTotal += weight;
    }

    const int toNextColour = format.channels < 3 ? 0 : 1;
    for (int x = 0; x < area.across.count; ++x) {
        const Bell across(area.across, x, format.width);
        Texel sum;
        for (int tap = 0; tap < across.count; ++tap) {
            const float* pixel = &sums[static_cast<std::size_t>(across.first + tap - left) * format.channels];
            const float weight = across.weight(tap);
            sum = {sum.red + weight * pixel[0], sum.green + weight * pixel[toNextColour],
                   sum.blue + weight * pixel[2 * toNextColour], sum.alpha + weight};
        }
        const float scale = source.perSample / (sum.alpha * downTotal);
        texels[x] = {sum.red * scale, sum.green * scale, sum.blue * scale, 1};
    }
}

}  // namespace

cv::Mat meanPatch(const Image& image, const PatchArea& area) {
    const TexelSource source = texelSource(image);
    return withSampleType(source.format.sample, [&]<class T>(T) {
        return makePatch(area, [&](int y, Texel* row) {
            if (image.content.opaque && image.content.finite) {
                meanOfOpaqueRow<T>(source, area, y, row);
            } else {
                for (int x = 0; x < area.across.count; ++x) row[x] = meanTexel<T>(source, area, x, y);
            }
        });
    });
}

cv::Mat differencePatch(const Image& one, const Image& other, const PatchArea& area) {
    return makePatch(area, [&area, a = texelSource(one), b = texelSource(other)](int y, Texel* row) {
        for (int x = 0; x < area.across.count; ++x) row[x] = differenceTexel(a, b, area, x, y);
    });
}

}  // namespace warplight
