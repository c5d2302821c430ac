#include "app/files/orientation.h"

#include <array>

#include "app/filters/catalog.h"

namespace warplight {
namespace {

bool swapsAxes(int orientation) { return orientation > 4; }

}  // namespace

Step uprightStep(int orientation) {
    constexpr std::array kAngles = {"0", "0", "180", "180", "90", "90", "270", "270"};
    constexpr std::array kMirrored = {false, true, false, true, true, false, true, false};
    Step step(findFilter("rotate"));
    step.values.set("angle", kAngles.at(orientation - 1));
    step.values.set("flip", kMirrored.at(orientation - 1) ? "horizontal" : "none");
    step.bypassed = orientation == 1;
    return step;
}

Format uprightFormat(const Format& stored, int orientation) {
    return swapsAxes(orientation) ? stored.withSize(stored.height, stored.width) : stored;
}

std::optional<Resolution> uprightResolution(std::optional<Resolution> stored, int orientation) {
    if (stored && swapsAxes(orientation)) std::swap(stored->x, stored->y);
    return stored;
}

}  // namespace warplight
