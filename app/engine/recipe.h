#pragma once

#include <vector>

#include "app/filters/filter.h"

namespace warplight {

struct Step {
    /// With every parameter at its default. The filter must outlive the step, as those of the catalog do.
    explicit Step(const Filter& chosen) : filter(&chosen), values(chosen.parameters) {}

    const Filter* filter;
    Values values;
    bool bypassed = false;

    bool operator==(const Step&) const = default;
};

using Recipe = std::vector<Step>;

/// The size, type and levels of the result, without running anything.
Shape outputShape(const Step& step, const Shape& input);
Shape outputShape(const Recipe& recipe, Shape input);

/// What all steps together do to the size and direction of a pixel.
Scale scaleOf(const Recipe& recipe, Shape input);

}  // namespace warplight
