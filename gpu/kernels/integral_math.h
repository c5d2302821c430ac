#pragma once

// What an integral table adds up. Both back ends compile this.

#include <cstdint>
#include <type_traits>

#include "gpu/kernels/arithmetic.h"

namespace warplight {

/// NaN and infinity add nothing to any of these.
enum class Summand : std::uint8_t { Sample, Square, One };

/// Exact for integers up to four billion pixels, even for the squares of 16-bit white.
template <class T>
using TotalOf = std::conditional_t<std::is_floating_point_v<T>, double, std::uint64_t>;

template <class Sum, class T>
WARPLIGHT_PORTABLE Sum summandOf(T sample, Summand summand) {
    using Exact = std::conditional_t<std::is_floating_point_v<T>, double, std::uint32_t>;
    const T value = !isFinite(sample) ? T{0} : summand == Summand::One ? T{1} : sample;
    const Exact term = static_cast<Exact>(value) * static_cast<Exact>(summand == Summand::Square ? value : T{1});
    return static_cast<Sum>(term);
}

/// Shows one channel's table as a picture that runs from black to white at its total.
template <class T>
class IntegralShade {
public:
    WARPLIGHT_PORTABLE IntegralShade(TotalOf<T> total, int width, int height, const Levels& levels)
        : black_(static_cast<Real>(levels.black)) {
        const Real whole = aboveBlack(total, width, height);
        scale_ = whole == 0 ? 0 : static_cast<Real>(levels.span()) / whole;
    }

    /// `sum` covers the first `columns` of the first `rows`.
    WARPLIGHT_PORTABLE T operator()(TotalOf<T> sum, int columns, int rows) const {
        return toSample<T>(static_cast<float>(black_ + aboveBlack(sum, columns, rows) * scale_));
    }

private:
    using Real = std::conditional_t<std::is_floating_point_v<T>, double, float>;

    WARPLIGHT_PORTABLE Real aboveBlack(TotalOf<T> sum, int columns, int rows) const {
        return static_cast<Real>(sum) - black_ * static_cast<Real>(rows) * static_cast<Real>(columns);
    }

    Real black_;
    Real scale_ = 0;
};

}  // namespace warplight
