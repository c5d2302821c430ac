#pragma once

#include <cstdint>
#include <vector>

#include "gpu/kernels/pyramid.h"

namespace warplight {

/// Up to this sigma a Gaussian has OpenCV's taps. A wider one is not cut off, and runs on a pyramid.
constexpr double kWidestDirectSigma = 10;

/// Where OpenCV cuts a Gaussian off: near three sigmas for 8-bit samples, and four for others.
int gaussianRadius(double sigma, Sample sample);

/// They sum to 1.
std::vector<double> gaussianWeights(double sigma, int radius);
std::vector<float> gaussianTaps(double sigma, int radius);
/// OpenCV's taps in 256ths, without the zeros at their ends. Empty where the centre takes all.
std::vector<std::uint8_t> gaussianByteTaps(double sigma);

/// Shrink through each level, apply the taps to the coarsest, and enlarge back.
struct Pyramid {
    std::vector<PyramidLevel> levels;
    std::vector<float> taps;
};

Pyramid gaussianPyramid(double sigma);

}  // namespace warplight
