#pragma once

// The host's side of gpu/kernels/tones.cuh.

#include <array>
#include <tuple>
#include <vector>

#include <opencv2/core/hal/hal.hpp>
#include <opencv2/imgproc/hal/hal.hpp>

#include "app/image/bands.h"
#include "app/image/image.h"
#include "gpu/kernels/tone_math.h"

namespace warplight {

/// Presents one row at a time as plain arrays of tones: its luma, or each colour channel. The arrays stay in cache,
/// and loops over them vectorize. Luma needs pixels without alpha.
template <class T>
class ToneRows {
public:
    ToneRows(const cv::Mat& pixels, Tones tones)
        : pixels_(pixels),
          width_(pixels.cols),
          luma_(tones == Tones::Luma && pixels.channels() == 3),
          storage_(pixels.channels() > 1 ? kArrays * width_ : 0) {}

    /// Calls `visit(tone, samples)` for each tone of row `y`.
    template <class Visit>
    void read(int y, const Visit& visit) {
        const T* const row = pixels_.ptr<T>(y);
        if (pixels_.channels() == 1) return visit(0, row);
        if (luma_) return visit(0, readLuma(row));
        split(row);
        for (int tone = 0; tone < formatOf(pixels_).colourChannels(); ++tone) visit(tone, array(tone));
    }

    /// Writes row `y` of the target, with the tones that `map(tone, samples, results)` gives, maybe in place.
    template <class Map>
    void map(int y, cv::Mat& target, const LumaChange& changeLuma, const Map& map) {
        T* const row = target.ptr<T>(y);
        if (pixels_.channels() == 1) return map(0, pixels_.ptr<T>(y), row);
        const bool apart = luma_ && !kThroughYCrCb;
        read(y, [&](int tone, const T* samples) { map(tone, samples, array(apart ? kNewLuma : tone)); });
        if (luma_) return writeLuma(row, changeLuma);
        merge(row);
    }

private:
    // Arrays 0 to 3 are the channels. Bytes take OpenCV's way to luma, and use the last three for one row of YCrCb.
    static constexpr int kLuma = 4;
    static constexpr int kNewLuma = 5;
    static constexpr std::size_t kArrays = 7;
    static constexpr bool kThroughYCrCb = std::is_same_v<T, std::uint8_t>;
    /// The type under which OpenCV moves samples of this size.
    using Bits = std::conditional_t<std::is_floating_point_v<T>, int, T>;

    T* array(std::size_t index) { return &storage_[index * width_]; }
    Bits* bits(int index) { return reinterpret_cast<Bits*>(array(index)); }

    void split(const T* row) {
        std::array planes{bits(0), bits(1), bits(2), bits(3)};
        std::get<sizeof(T) / 2>(std::tuple(cv::hal::split8u, cv::hal::split16u, cv::hal::split32s))(
            reinterpret_cast<const Bits*>(row), planes.data(), width_, pixels_.channels());
    }

    void merge(T* row) {
        std::array<const Bits*, 4> planes{bits(0), bits(1), bits(2), bits(3)};
        std::get<sizeof(T) / 2>(std::tuple(cv::hal::merge8u, cv::hal::merge16u, cv::hal::merge32s))(
            planes.data(), reinterpret_cast<Bits*>(row), width_, pixels_.channels());
    }

    const T* readLuma(const T* row) {
        T* const luma = array(kLuma);
        if constexpr (kThroughYCrCb) {
            cv::hal::cvtBGRtoYUV(row, 3 * width_, luma, 3 * width_, width_, 1, CV_8U, 3, /*swapBlue=*/true,
                                 /*isCbCr=*/true);
            split(luma);
            return array(0);
        } else {
            split(row);
            const T* const red = array(0);
            const T* const green = array(1);
            const T* const blue = array(2);
            for (int x = 0, width = width_; x < width; ++x) luma[x] = lumaOf(red[x], green[x], blue[x]);
            return luma;
        }
    }

    void writeLuma(T* row, const LumaChange& changeLuma) {
        if constexpr (kThroughYCrCb) {
            merge(array(kLuma));
            cv::hal::cvtYUVtoBGR(array(kLuma), 3 * width_, row, 3 * width_, width_, 1, CV_8U, 3, /*swapBlue=*/true,
                                 /*isCbCr=*/true);
        } else {
            changeAll(array(0), array(1), array(2), array(kLuma), array(kNewLuma), width_, changeLuma);
            merge(row);
        }
    }

    static void changeAll(T* __restrict red, T* __restrict green, T* __restrict blue, const T* luma, const T* newLuma,
                          int width, LumaChange changeLuma) {
        for (int x = 0; x < width; ++x) changeLuma(red[x], green[x], blue[x], luma[x], newLuma[x]);
    }

    const cv::Mat& pixels_;
    int width_;
    bool luma_;
    std::vector<T> storage_;
};

/// On all threads, writes the tones that `map(y, tone, samples, results)` gives for each row.
template <class T, class Map>
void mapToneRows(const cv::Mat& source, cv::Mat& target, Tones tones, const Levels& levels, const Job& job,
                 const Map& map) {
    forEachBand(formatOf(source), job, [&](cv::Range band) {
        ToneRows<T> rows(source, tones);
        for (int y = band.start; y < band.end; ++y)
            rows.map(y, target, LumaChange(levels),
                     [&](int tone, const T* samples, T* results) { map(y, tone, samples, results); });
    });
}

}  // namespace warplight
