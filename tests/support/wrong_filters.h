#pragma once

#include "app/engine/recipe.h"

namespace warplight::test {

/// On an image that is 100 all over, the CPU is right and the GPU answers `value`. The tolerance is one level.
Step stepWhoseGpuAnswers(double value);

/// Copies the image; but with more than one CPU thread, the first sample of pixel (3, 2) comes out as 255.
Step stepThatThreadsBreak();

}  // namespace warplight::test
