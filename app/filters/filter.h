#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "app/filters/parameter.h"
#include "app/image/bands.h"
#include "app/image/image.h"

namespace warplight {

enum class Family : std::uint8_t { Convolution, Histogram, Integral, Rank, Geometry };

/// What the engine does about alpha around a filter.
enum class Alpha : std::uint8_t {
    Keep,    ///< The filter gets the colour channels, and alpha is copied.
    Weight,  ///< For linear blurs. If any pixel is translucent or not finite, the filter gets float colours times
             ///< their weights, and the weights as a last channel; the engine divides afterwards.
    Filter,  ///< The filter gets every channel.
};

/// What the engine does about NaN and infinity. Unless they are a filter's own, it puts them back afterwards.
enum class NonFinite : std::uint8_t {
    Black,    ///< The filter reads the black level instead; under Alpha::Weight, a transparent pixel.
    Ignored,  ///< The filter reads them, and leaves them out of its statistics.
    Own,      ///< The engine does nothing.
};

/// How far the back ends may be from each other, and from a double-precision reference.
struct Tolerance {
    double u8 = 1;            ///< In sample values.
    double u16 = 1;           ///< In sample values.
    double f32 = 1e-5;        ///< As a share of the larger of the data's range and magnitude.
    double outliers = 0;      ///< The share of pixels that may be further off.
    std::string_view reason;  ///< Required where any of these is above its default.
};

constexpr Tolerance kExact{.u8 = 0, .u16 = 0, .f32 = 0};

struct Shape {
    Format format;
    Levels levels;
};

/// How a result's pixels relate to the source's, for keeping a physical scale right.
struct Scale {
    double x = 1;            ///< Pixels of the result for each one of the source, along the result's rows.
    double y = 1;            ///< The same, down its columns.
    bool swapsAxes = false;  ///< The result's rows were the source's columns.

    bool operator==(const Scale&) const = default;
};

/// The target is allocated; a filter writes into it and never replaces it.
struct CpuCall {
    const cv::Mat& source;
    cv::Mat& target;
    const Values& values;
    Content content;  ///< Of the source.
    const Job& job;
};

/// A filter only queues work on the stream. It never waits.
struct GpuCall {
    gpu::ConstView source;
    gpu::View target;
    const Values& values;
    Content content;  ///< Of the source.
    const gpu::Stream& stream;
};

constexpr int kWholeImage = -1;

struct Filter {
    std::string_view id;
    std::string_view title;
    Family family = Family::Convolution;
    std::string_view help;
    std::vector<Parameter> parameters;

    /// How many rows above and below a pixel its result depends on. The engine then calls `onCpu` for bands with that
    /// halo, in parallel. Without a reach, or for kWholeImage, it passes the whole image, and the filter spreads its
    /// own work.
    int (*reach)(const Values&) = nullptr;
    /// For a filter that changes size, type or levels. May throw an Error for values that do not suit the image.
    Shape (*output)(const Shape&, const Values&) = nullptr;
    /// For a filter that resamples or turns the image.
    Scale (*scale)(const Format& source, const Values&) = nullptr;
    /// For values that are each in range but wrong together. Throws UsageError.
    void (*check)(const Values&) = nullptr;
    Alpha alpha = Alpha::Keep;
    /// For a filter that only some values make a blur. With those it is treated as under Alpha::Weight.
    bool (*blurs)(const Values&) = nullptr;
    NonFinite nonFinite = NonFinite::Black;
    Tolerance tolerance;

    void (*onCpu)(const CpuCall&) = nullptr;
    void (*onGpu)(const GpuCall&) = nullptr;
};

/// The reach of a filter that reads no neighbours.
inline int noReach(const Values&) { return 0; }

}  // namespace warplight
