#pragma once

// What windows add up. Both back ends compile this.
//
// Every sum is an integer, those of float images too. A sample that leaves a window therefore leaves no trace, the
// order of the additions does not matter, and no card needs its slow double precision. The sums are unsigned so that
// they may wrap on the way; each window's own sum fits, in two's complement.

#include <cmath>
#include <cstdint>
#include <tuple>
#include <type_traits>

#include "gpu/kernels/arithmetic.h"
#include "gpu/kernels/border.h"

namespace warplight {

/// The sizes of the sums are chosen for this.
constexpr int kLargestWindowRadius = 1000;

/// A square around each pixel.
struct SquareWindow {
    int radius = 1;
    Border border = Border::Mirror;

    constexpr int side() const { return 2 * radius + 1; }
    constexpr int area() const { return side() * side(); }
};

/// What an operation may need to know of the whole image beforehand.
struct ImageSurvey {
    float magnitude = 0;        ///< For float: the furthest that any sample is from zero.
    std::uint64_t totals[3]{};  ///< Where asked for: each channel's sum of `Samples::forSumsOf(pixels)`.
};

/// Enough bits to hold `count`.
WARPLIGHT_PORTABLE int bitsFor(std::size_t count) { return ilogbf(static_cast<float>(count)) + 1; }

WARPLIGHT_PORTABLE float sumToFloat(std::uint32_t sum) { return static_cast<float>(static_cast<std::int32_t>(sum)); }

/// In halves, because a 64-bit conversion is as slow as double precision on a GPU, and has no SSE or AVX2 form.
WARPLIGHT_PORTABLE float sumToFloat(std::uint64_t sum) {
    const auto low = static_cast<std::int32_t>(sum);
    return sumToFloat(static_cast<std::uint32_t>((sum - low) >> 32U)) * 0x1p32F + static_cast<float>(low);
}

/// count squares - sum^2, which is count^2 times the variance. The subtraction is exact, so a flat window gives 0.
WARPLIGHT_PORTABLE float spreadOf(std::uint32_t count, std::uint32_t sum, std::uint64_t squares) {
    return sumToFloat(squares * count - std::uint64_t{sum} * sum);
}

/// The same for a sum of up to 44 bits, whose square needs two words: upper 2^32 + lower.
WARPLIGHT_PORTABLE float spreadOf(std::uint32_t count, std::uint64_t sum, std::uint64_t squares) {
    const std::int64_t a = static_cast<std::int32_t>(sum >> 16U);
    const std::int64_t b = static_cast<std::uint16_t>(sum);
    const std::uint64_t upper = (squares >> 32U) * count - a * a;
    const std::uint64_t lower = (squares & 0xFFFFFFFFU) * count - a * b * (1 << 17) - b * b;
    const auto rest = static_cast<std::int32_t>(lower);
    const auto carry = static_cast<std::int32_t>((lower - rest) >> 32U);
    return sumToFloat(upper + carry) * 0x1p32F + static_cast<float>(rest);
}

// A summand turns a sample into a `Column`, which holds the sum of a window's column. `Sum` holds the whole window's.

/// The sample itself; a float in fixed point, with as many bits as the sums leave room for.
template <class T>
struct Samples {
    static constexpr bool kIsFloat = std::is_floating_point_v<T>;
    using Column = std::conditional_t<kIsFloat, std::uint64_t, std::uint32_t>;
    using Sum = std::conditional_t<sizeof(T) == 1, std::uint32_t, std::uint64_t>;

    int exponent = 8 * sizeof(T);  ///< Samples are nearer to zero than 2^exponent,
    int bits = 8 * sizeof(T);      ///< and their integers than 2^bits.
    float scale = 1;               ///< From the one to the other.

    static WARPLIGHT_PORTABLE Samples forSumsOf(std::size_t count, const ImageSurvey& survey) {
        return withBits(62 - bitsFor(count), survey);
    }
    static WARPLIGHT_PORTABLE Samples forSquaresOf(std::size_t count, const ImageSurvey& survey) {
        return withBits((64 - bitsFor(count)) / 2, survey);
    }

    /// Turns a sum of `count` integers into the mean of their samples.
    WARPLIGHT_PORTABLE float meanFactor(std::size_t count) const { return 1 / static_cast<float>(count) / scale; }

    WARPLIGHT_PORTABLE Column operator()(T sample) const {
        if constexpr (kIsFloat) {
            const float scaled = sample * scale;
            const auto high = static_cast<std::int32_t>(scaled * 0x1p-30F);
            const auto low = static_cast<std::int32_t>(scaled - static_cast<float>(high) * 0x1p30F);
            return std::int64_t{high} * (1 << 30) + low;
        } else {
            return sample;
        }
    }

private:
    static WARPLIGHT_PORTABLE Samples withBits(int bits, const ImageSurvey& survey) {
        if (!kIsFloat) return {};
        // These limits keep the scale a finite float.
        const int exponent = ilogbf(fminf(fmaxf(survey.magnitude, 0x1p-60F), 0x1p127F)) + 1;
        return {exponent, bits, ldexpf(1, bits - exponent)};
    }
};

template <class T>
struct Squares {
    using Column = std::conditional_t<sizeof(T) == 1, std::uint32_t, std::uint64_t>;
    using Sum = std::uint64_t;

    Samples<T> samples;

    WARPLIGHT_PORTABLE Column operator()(T sample) const {
        const auto integer = static_cast<std::int32_t>(samples(sample));
        return static_cast<Column>(std::int64_t{integer} * integer);
    }
};

/// The base of an operation on the window sums of an image of `Input`. An operation adds:
/// - `Settings`, with a `window`, and a constructor from these and an ImageSurvey;
/// - `operator()(centre, channel, sums...)`, which gives a sample of the result.
template <class Input, class... Summands>
struct SumsOf {
    using In = Input;
    using WidestColumn = std::common_type_t<typename Summands::Column...>;
    using WidestSum = std::common_type_t<typename Summands::Sum...>;
    static constexpr int kSummands = sizeof...(Summands);

    std::tuple<Summands...> summands;
};

/// For operations on the mean.
template <class T>
struct MeanOf : SumsOf<T, Samples<T>> {
    using Centre = T;
    using Sum = Samples<T>::Sum;

    float meanFactor;

    WARPLIGHT_PORTABLE MeanOf(const SquareWindow& window, const ImageSurvey& survey)
        : SumsOf<T, Samples<T>>{{Samples<T>::forSumsOf(window.area(), survey)}},
          meanFactor(std::get<0>(this->summands).meanFactor(window.area())) {}

    WARPLIGHT_PORTABLE float mean(Sum sum) const { return sumToFloat(sum) * meanFactor; }
};

/// For operations on the mean and the variance.
template <class T>
struct MomentsOf : SumsOf<T, Samples<T>, Squares<T>> {
    using Centre = T;
    using Sum = Samples<T>::Sum;

    Samples<T> samples;
    std::uint32_t area;
    float meanFactor;

    WARPLIGHT_PORTABLE MomentsOf(const SquareWindow& window, const ImageSurvey& survey)
        : samples(Samples<T>::forSquaresOf(window.area(), survey)),
          area(window.area()),
          meanFactor(samples.meanFactor(area)) {
        this->summands = {samples, Squares<T>{samples}};
    }
};

}  // namespace warplight
