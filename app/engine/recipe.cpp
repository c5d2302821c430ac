#include "app/engine/recipe.h"

namespace warplight {

Shape outputShape(const Step& step, const Shape& input) {
    if (step.bypassed) return input;
    if (step.filter->check != nullptr) step.filter->check(step.values);
    return step.filter->output != nullptr ? step.filter->output(input, step.values) : input;
}

Shape outputShape(const Recipe& recipe, Shape input) {
    for (const Step& step : recipe) input = outputShape(step, input);
    return input;
}

}  // namespace warplight
