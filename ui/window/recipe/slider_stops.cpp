#include "ui/window/recipe/slider_stops.h"

#include <algorithm>
#include <cmath>

namespace warplight::ui {
namespace {

constexpr int kPositions = 200;
constexpr double kWideRatio = 40;

/// To the last decimal place that a change of `step` moves.
double roundFor(double value, double step) {
    const double places = std::pow(10, -std::floor(std::log10(step)));
    return places >= 1 ? std::round(value * places) / places : std::round(value * places) * std::round(1 / places);
}

}  // namespace

std::vector<double> sliderStops(const Number& number) {
    const auto [least, most] = number.slider.value_or(number.range);
    const bool logarithmic = least > 0 && most >= least * kWideRatio;
    const auto at = [&](int position) {
        const double share = static_cast<double>(position) / kPositions;
        return logarithmic ? least * std::pow(most / least, share) : std::lerp(least, most, share);
    };

    std::vector<double> stops = {least};
    for (int position = 1; position < kPositions; ++position) {
        const double step = std::max(at(position + 1) - at(position), number.whole ? 1. : 0.);
        const double stop = roundFor(at(position), step * 1.0001) + 0;  // Adding zero turns -0 into 0.
        if (stop > stops.back() && stop < most) stops.push_back(stop);
    }
    stops.push_back(most);
    return stops;
}

}  // namespace warplight::ui
