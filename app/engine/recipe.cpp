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

Scale scaleOf(const Recipe& recipe, Shape input) {
    Scale total;
    for (const Step& step : recipe) {
        if (!step.bypassed && step.filter->scale != nullptr) {
            const Scale next = step.filter->scale(input.format, step.values);
            if (next.swapsAxes) total = {total.y, total.x, !total.swapsAxes};
            total.x *= next.x;
            total.y *= next.y;
        }
        input = outputShape(step, input);
    }
    return total;
}

}  // namespace warplight
