#pragma once

// The host's side of gpu/kernels/tones.cuh.

#include <array>
#include <tuple>
#include <vector>

#include <opencv2/core/hal/hal.hpp>

#include "app/image/bands.h"
#include "app/image/image.h"
#include "app/image/wide_vectors.h"
#include "gpu/kernels/tone_math.h"

namespace warplight {

/// Presents one row at a time as plain arrays of tones: its luma, or each colour channel. The arrays stay in cache,
/// and loops over them vectorize. Only reading each channel allows for alpha.
template <class T>
class ToneRows {
public:
    ToneRows(const cv::Mat& pixels, Tones tones)
        : pixels_(pixels),
          width_(pixels.cols),
          luma_(tones == Tones::Luma && pixels.channels() == 3),
          channels_(pixels.channels() > 1 ? 4 * width_ : 0),
          lumas_(luma_ ? 2 * width_ : 0) {}

    /// Calls `visit(tone, samples)` for each tone of row `y`. Samples are of type T or Luma<T>.
    template <class Visit>
    void read(int y, const Visit& visit) {
        const T* const row = pixels_.ptr<T>(y);
        if (pixels_.channels() == 1) return visit(0, row);
        if (luma_) return visit(0, readLuma(row));
        split(row);
        for (int tone = 0; tone < formatOf(pixels_).colourChannels(); ++tone) visit(tone, channel(tone));
    }

    /// Writes row `y` of the target, with the tones that `map(tone, samples, results)` gives, maybe in place.
    template <class Map>
    void map(int y, cv::Mat& target, const LumaChange& changeLuma, const Map& map) {
        T* const row = target.ptr<T>(y);
        if (pixels_.channels() == 1) return map(0, pixels_.ptr<T>(y), row);
        if (luma_) return mapLuma(pixels_.ptr<T>(y), row, changeLuma, map);
        split(pixels_.ptr<T>(y));
        for (int tone = 0; tone < pixels_.channels(); ++tone) map(tone, channel(tone), channel(tone));
        merge(row);
    }

private:
    /// The type under which OpenCV moves samples of this size.
    using Bits = std::conditional_t<std::is_floating_point_v<T>, int, T>;

    T* channel(std::size_t index) { return &channels_[index * width_]; }
    Bits* bits(int index) { return reinterpret_cast<Bits*>(channel(index)); }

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

    const Luma<T>* readLuma(const T* row) {
        split(row);
        findLumas(channel(0), channel(1), channel(2), lumas_.data(), width_);
        return lumas_.data();
    }

    template <class Map>
    void mapLuma(const T* source, T* row, const LumaChange& changeLuma, const Map& map) {
        const Luma<T>* const luma = readLuma(source);
        Luma<T>* const newLuma = &lumas_[width_];
        map(0, luma, newLuma);
        changeLumas(channel(0), channel(1), channel(2), luma, newLuma, width_, changeLuma);
        merge(row);
    }

    WARPLIGHT_WIDE_VECTORS static void findLumas(const T* red, const T* green, const T* blue, Luma<T>* __restrict luma,
                                                 int width) {
        for (int x = 0; x < width; ++x) luma[x] = lumaOf(red[x], green[x], blue[x]);
    }

    WARPLIGHT_WIDE_VECTORS static void changeLumas(T* __restrict red, T* __restrict green, T* __restrict blue,
                                                   const Luma<T>* luma, const Luma<T>* newLuma, int width,
                                                   LumaChange changeLuma) {
        for (int x = 0; x < width; ++x) {
            if constexpr (sizeof(T) == 1) {
                changeByteLuma(red[x], green[x], blue[x], luma[x], newLuma[x]);
            } else {
                changeLuma(red[x], green[x], blue[x], luma[x], newLuma[x]);
            }
        }
    }

    /// As OpenCV does it, through 8-bit YCrCb.
    static void changeByteLuma(T& red, T& green, T& blue, int luma, int newLuma) {
        const auto whole = [](int fixedPoint) -> std::int16_t { return (fixedPoint + YCrCb::kHalf) >> YCrCb::kShift; };
        const auto changed = [&](int chroma) { return std::clamp<std::int16_t>(newLuma + whole(chroma), 0, 255); };
        const std::int16_t cr = std::min<std::int16_t>(whole(YCrCb::kCrFromRed * (red - luma)), 127);
        const std::int16_t cb = whole(YCrCb::kCbFromBlue * (blue - luma));
        red = changed(YCrCb::kRedFromCr * cr);
        green = changed(YCrCb::kGreenFromCr * cr + YCrCb::kGreenFromCb * cb);
        blue = changed(YCrCb::kBlueFromCb * cb);
    }

    const cv::Mat& pixels_;
    int width_;
    bool luma_;
    std::vector<T> channels_;
    std::vector<Luma<T>> lumas_;  ///< Old and new.
};

/// The curve is a copy, so that the compiler knows that no result overwrites it.
template <class T, class Curve>
void mapRow(const T* samples, T* results, int size, const Curve curve) {
#pragma GCC unroll 4
    for (int x = 0; x < size; ++x) results[x] = curve(samples[x]);
}

/// On all threads, writes the tones that `map(y, tone, samples, results)` gives for each row.
template <class T, class Map>
void mapToneRows(const cv::Mat& source, cv::Mat& target, Tones tones, const Levels& levels, const Job& job,
                 const Map& map) {
    forEachBand(formatOf(source), job, [&](cv::Range band) {
        ToneRows<T> rows(source, tones);
        for (int y = band.start; y < band.end; ++y)
            rows.map(y, target, LumaChange(levels),
                     [&](int tone, const auto* samples, auto* results) { map(y, tone, samples, results); });
    });
}

}  // namespace warplight
