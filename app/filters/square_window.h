#pragma once

#include "app/filters/border.h"
#include "gpu/kernels/summands.h"

namespace warplight {

inline Number windowRadius(std::string_view help, int initial, int sliderEnd) {
    return {.key = "radius",
            .help = help,
            .initial = initial,
            .range = {1, kLargestWindowRadius},
            .slider = Range{1, static_cast<double>(sliderEnd)},
            .whole = true};
}

inline SquareWindow windowOf(const Values& values) { return {values.integer("radius"), borderOf(values)}; }

}  // namespace warplight
