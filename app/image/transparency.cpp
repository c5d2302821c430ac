#include "app/image/transparency.h"

#include <algorithm>

#include "app/image/bands.h"
#include "app/image/image.h"
#include "gpu/kernels/transparency.h"
#include "gpu/kernels/transparency_math.h"

namespace warplight {
namespace {

/// Calls `work(T{}, channels, y)` for every row, with the format's sample type and channel count as types.
template <class Work>
void forEachTypedRow(const Format& format, const Work& work) {
    withSampleType(format.sample, [&](auto sample) {
        withChannelCount(format.channels, [&](auto channels) {
            forEachBand(format, {}, [&](cv::Range rows) {
                for (int y = rows.start; y < rows.end; ++y) work(sample, channels, y);
            });
        });
    });
}

constexpr std::ptrdiff_t coloursIn(int channels) { return Format{.channels = channels}.colourChannels(); }

}  // namespace

cv::Mat weigh(const cv::Mat& source) {
    cv::Mat weighted = allocatePixels(weightedFormat(formatOf(source)));
    forEachTypedRow(formatOf(source), [&]<class T>(T, auto channels, int y) {
        const T* in = source.ptr<T>(y);
        auto* out = weighted.ptr<float>(y);
        for (int x = source.cols; x > 0; --x, in += channels(), out += coloursIn(channels()) + 1)
            weighPixel<channels()>(in, out);
    });
    return weighted;
}

void unweigh(const cv::Mat& weighted, cv::Mat& target) {
    forEachTypedRow(formatOf(target), [&]<class T>(T, auto channels, int y) {
        const auto* in = weighted.ptr<float>(y);
        T* out = target.ptr<T>(y);
        for (int x = target.cols; x > 0; --x, in += coloursIn(channels()) + 1, out += channels())
            unweighPixel<channels()>(in, out);
    });
}

cv::Mat withoutAlpha(const cv::Mat& source) {
    const Format format = formatOf(source);
    if (!format.hasAlpha()) return source;
    cv::Mat colour = allocatePixels(format.withChannels(format.colourChannels()));
    forEachTypedRow(format, [&]<class T>(T, auto channels, int y) {
        const T* in = source.ptr<T>(y);
        T* out = colour.ptr<T>(y);
        for (int x = source.cols; x > 0; --x, in += channels()) out = std::copy_n(in, coloursIn(channels()), out);
    });
    return colour;
}

void addAlpha(const cv::Mat& colour, const cv::Mat& alphaSource, cv::Mat& target) {
    forEachTypedRow(formatOf(target), [&]<class T>(T, auto channels, int y) {
        static constexpr auto kOpaque = static_cast<T>(fullScale(kSampleOf<T>));
        const int alphaStride = alphaSource.empty() ? 0 : alphaSource.channels();
        const T* alpha = alphaSource.empty() ? &kOpaque : alphaSource.ptr<T>(y) + alphaStride - 1;
        const T* in = colour.ptr<T>(y);
        T* out = target.ptr<T>(y);
        for (std::ptrdiff_t x = 0, width = target.cols; x < width; ++x, in += channels() - 1) {
            out = std::copy_n(in, channels() - 1, out);
            *out++ = alpha[x * alphaStride];
        }
    });
}

cv::Mat replaceNonFinite(const cv::Mat& source, float replacement) {
    cv::Mat target = allocatePixels(formatOf(source));
    const int samples = source.cols * source.channels();
    forEachBand(formatOf(source), {}, [&](cv::Range rows) {
        for (int y = rows.start; y < rows.end; ++y)
            std::transform(source.ptr<float>(y), source.ptr<float>(y) + samples, target.ptr<float>(y),
                           [&](float sample) { return isFinite(sample) ? sample : replacement; });
    });
    return target;
}

void restoreNonFinite(const cv::Mat& source, cv::Mat& target) {
    forEachBand(formatOf(target), {}, [&](cv::Range rows) {
        for (int y = rows.start; y < rows.end; ++y) {
            const int sourceY = nearestIndex(y, target.rows, source.rows);
            for (int x = 0; x < target.cols; ++x) {
                const auto* pixel = source.ptr<float>(sourceY, nearestIndex(x, target.cols, source.cols));
                for (int c = 0; c < source.channels(); ++c)
                    if (!isFinite(pixel[c]))
                        target.ptr<float>(y, x)[matchingChannel(c, source.channels(), target.channels())] = pixel[c];
            }
        }
    });
}

}  // namespace warplight
