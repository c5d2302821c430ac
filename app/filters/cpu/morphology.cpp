#include "app/filters/cpu/morphology.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "app/image/image.h"
#include "app/image/wide_vectors.h"

namespace warplight {
namespace {

/// Replaces each sample by the extreme of the `side` samples that start there, `stride` apart. Each pass joins two
/// windows into one that is up to twice as long.
WARPLIGHT_WIDE_VECTORS void doubleWindows(cv::Mat& continuous, int stride, int side, Extreme extreme) {
    withSampleType(formatOf(continuous).sample, [&]<class T>(T) {
        T* samples = continuous.ptr<T>();
        std::size_t count = continuous.total() * continuous.channels();
        for (int length = 1; length < side; length *= 2) {
            const int step = std::min(length, side - length) * stride;
            count -= step;
#ifndef __clang__
#pragma GCC ivdep
#endif
            for (std::size_t i = 0; i < count; ++i)
                samples[i] = extreme == Extreme::Least ? std::min(samples[i], samples[i + step])
                                                       : std::max(samples[i], samples[i + step]);
        }
    });
}

}  // namespace

void windowExtreme(const cv::Mat& source, cv::Mat& target, Extreme extreme, int radius) {
    constexpr int kLargestForOpenCv = 15;  // Its time grows with the side, and doubling's with the logarithm.
    const int side = 2 * radius + 1;
    if (radius <= kLargestForOpenCv)
        return cv::morphologyEx(source, target, extreme == Extreme::Least ? cv::MORPH_ERODE : cv::MORPH_DILATE,
                                cv::Mat::ones(side, side, CV_8U));

    // One row, or one narrow strip of columns, stays in cache through all its passes.
    constexpr int kEdge = cv::BORDER_REPLICATE | cv::BORDER_ISOLATED;
    constexpr int kStripBytes = 256;
    cv::Mat padded;
    for (int y = 0; y < source.rows; ++y) {
        cv::copyMakeBorder(source.row(y), padded, 0, 0, radius, radius, kEdge);
        doubleWindows(padded, source.channels(), side, extreme);
        std::copy_n(padded.data, target.cols * target.elemSize(), target.ptr(y));
    }
    const auto stripWidth = static_cast<int>(kStripBytes / target.elemSize());
    for (int x = 0; x < target.cols; x += stripWidth) {
        const cv::Mat strip = target.colRange(x, std::min(x + stripWidth, target.cols));
        cv::copyMakeBorder(strip, padded, radius, radius, 0, 0, kEdge);
        doubleWindows(padded, strip.cols * strip.channels(), side, extreme);
        padded.rowRange(0, strip.rows).copyTo(strip);
    }
}

}  // namespace warplight
