#pragma once

#include <vector>

#include "app/filters/parameter.h"

namespace warplight::ui {

/// The values at a slider's positions, ascending: round numbers, spaced logarithmically where the range is wide.
std::vector<double> sliderStops(const Number& number);

}  // namespace warplight::ui
