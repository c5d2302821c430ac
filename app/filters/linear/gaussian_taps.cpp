#include "app/filters/linear/gaussian_taps.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "gpu/kernels/separable.h"

namespace warplight {
namespace {

/// Beyond this many sigmas lies less than a tenth of a 16-bit level.
constexpr double kFullReach = 4.7;
/// Of the shrinking and of the enlarging, in coarse samples. It lets through under 1e-5 of aliasing, and just fits the
/// level's taps.
constexpr double kResamplingSigma = 0.85;

double bell(double offset, double sigma) { return std::exp(-offset * offset / (2 * sigma * sigma)); }

int fullRadius(double sigma) { return static_cast<int>(std::ceil(kFullReach * sigma)); }

PyramidLevel levelWithMargin(int margin) {
    constexpr int kFactor = PyramidLevel::kFactor;
    const auto weight = [](int tap) { return bell(tap - (PyramidLevel::kTaps - 1) / 2., kFactor * kResamplingSigma); };
    PyramidLevel level{.margin = margin};
    for (int phase = 0; phase < kFactor; ++phase) {
        double sum = 0;
        for (int tap = phase; tap < PyramidLevel::kTaps; tap += kFactor) sum += weight(tap);
        for (int tap = phase; tap < PyramidLevel::kTaps; tap += kFactor)
            level.taps[tap] = static_cast<float>(weight(tap) / (sum * kFactor));
    }
    return level;
}

}  // namespace

int gaussianRadius(double sigma, Sample sample) {
    return static_cast<int>(std::lrint(sigma * (sample == Sample::U8 ? 6 : 8) + 1)) / 2;
}

std::vector<double> gaussianWeights(double sigma, int radius) {
    std::vector<double> weights;
    for (int offset = -radius; offset <= radius; ++offset) weights.push_back(bell(offset, sigma));
    const double sum = std::reduce(weights.begin(), weights.end());
    for (double& weight : weights) weight /= sum;
    return weights;
}

std::vector<float> gaussianTaps(double sigma, int radius) {
    const std::vector<double> weights = gaussianWeights(sigma, radius);
    return {weights.begin(), weights.end()};
}

std::vector<std::uint8_t> gaussianByteTaps(double sigma) {
    const int radius = gaussianRadius(sigma, Sample::U8);
    const std::vector<double> weights = gaussianWeights(sigma, radius);
    // From the outside in, each tap hands its rounding error to the next.
    std::vector<std::uint8_t> side;
    double carry = 0;
    for (int index = 0; index < radius; ++index) {
        const double exact = weights[index] * 256 + carry;
        const double tap = std::nearbyint(exact);
        carry = exact - tap;
        if (tap > 0 || !side.empty()) side.push_back(static_cast<std::uint8_t>(tap));
    }
    if (side.empty()) return {};
    std::vector<std::uint8_t> taps = side;
    taps.push_back(static_cast<std::uint8_t>(256 - 2 * std::ranges::fold_left(side, 0, std::plus())));
    taps.insert(taps.end(), side.rbegin(), side.rend());
    return taps;
}

Pyramid gaussianPyramid(double sigma) {
    Pyramid pyramid;
    while (fullRadius(sigma) > gpu::kLargestSeparableRadius) {
        // Variances add, so the coarse blur does only what the shrinking and the enlarging leave.
        sigma = std::sqrt(std::pow(sigma / PyramidLevel::kFactor, 2) - 2 * kResamplingSigma * kResamplingSigma);
        pyramid.levels.push_back(levelWithMargin(fullRadius(sigma)));
    }
    pyramid.taps = gaussianTaps(sigma, fullRadius(sigma));
    return pyramid;
}

}  // namespace warplight
