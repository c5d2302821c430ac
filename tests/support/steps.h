#pragma once

// Steps for tests that walk the catalog, so that a new filter is covered without a line of its own.

#include <vector>

#include "app/engine/recipe.h"

namespace warplight::test {

/// Call this from a `_data` function, and the test runs once for each filter, under its id.
void addFilterRows();
const Filter& filterOfRow();

/// The filter with its defaults, unless they leave nothing to do.
Step typicalStep(const Filter& filter);

/// The typical step, then each option and each end of each range by itself.
std::vector<Step> edgeSteps(const Filter& filter);

/// Every parameter drawn at random, numbers from the range of their slider.
Step randomStep(const Filter& filter, int seed);

/// Weights, some negative, that sum to 1 and have no structure to exploit.
Matrix randomKernel(int width, int height);

/// False if the values are wrong together or for this image, or if the result would be too large for a quick test.
bool suits(const Step& step, const Image& source);

}  // namespace warplight::test
