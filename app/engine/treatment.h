#pragma once

#include "app/engine/recipe.h"

namespace warplight {

/// What the engine does around one step for one image, so that the filter need not know of alpha, NaN or infinity.
struct Treatment {
    Treatment(const Step& step, const Format& source, const Content& content);

    Format format;  ///< Of the result.
    Content result;

    bool weigh = false;    ///< Filter weighted colours and their weights, then divide. Excludes the next two.
    bool blacken = false;  ///< Replace NaN and infinity by the black level first.
    bool setAlphaAside = false;
    bool restore = false;  ///< Put NaN and infinity back last.
};

}  // namespace warplight
