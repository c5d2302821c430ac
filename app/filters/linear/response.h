#pragma once

// Where a derivative filter puts a response of zero.

#include <cmath>

#include "app/filters/filter.h"

namespace warplight {

inline Number gainParameter(double initial) {
    return {.key = "gain", .help = "Multiplies the response", .initial = initial, .range = {0.01, 20}};
}

/// Mid-grey for integer samples, so that negative responses stay visible. Float keeps the sign.
inline double signedZero(const Shape& input) {
    return input.format.sample == Sample::F32 ? 0 : std::ceil(input.levels.at(0.5));
}

/// Float levels move with the zero, so that every depth shows the same picture.
inline Shape signedShape(const Shape& input, const Values&) {
    if (input.format.sample != Sample::F32) return input;
    return {input.format, {-input.levels.span() / 2, input.levels.span() / 2}};
}

}  // namespace warplight
