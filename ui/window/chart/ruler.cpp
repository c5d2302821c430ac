#include "ui/window/chart/ruler.h"

#include <algorithm>
#include <cmath>

namespace warplight::ui {
namespace {

std::vector<double> multiplesOfDecades(std::initializer_list<double> factors, int stride, double least, double most) {
    std::vector<double> found;
    for (auto decade = static_cast<int>(std::floor(std::log10(least))); decade <= std::log10(most); ++decade) {
        for (const double factor : factors) {
            const double value = factor * std::pow(10., decade);
            if (decade % stride == 0 && value >= least && value <= most) found.push_back(value);
        }
    }
    return found;
}

}  // namespace

Ruler::Ruler(const Axis& axis, const std::vector<double>& values, int mostTicks) : logarithmic_(axis.logarithmic) {
    std::vector<double> shown = values;
    if (!logarithmic_) shown.push_back(0);
    std::erase_if(shown, [&](double value) { return !std::isfinite(value) || (logarithmic_ && value <= 0); });
    if (shown.empty()) shown = {1, 10};
    least_ = std::ranges::min(shown);
    most_ = std::ranges::max(shown);

    if (logarithmic_) {
        const double margin = least_ < most_ ? std::pow(most_ / least_, 0.04) : 2;
        least_ /= margin;
        most_ *= margin;
    } else if (least_ == most_) {
        most_ = 1;
    }

    if (!axis.ticks.empty()) {
        ticks_ = axis.ticks;
    } else if (logarithmic_) {
        chooseLogarithmicTicks(std::max(mostTicks, 2));
    } else {
        chooseLinearTicks(std::max(mostTicks, 2));
    }
}

void Ruler::chooseLinearTicks(int mostTicks) {
    const double shortest = (most_ - least_) / mostTicks;
    const double step = multiplesOfDecades({1, 2, 5}, 1, shortest, 10 * shortest).front();
    for (auto index = static_cast<int>(std::ceil(least_ / step)); index * step <= most_ * (1 + 1e-9); ++index)
        ticks_.push_back(index * step);
}

void Ruler::chooseLogarithmicTicks(int mostTicks) {
    if (most_ < 5 * least_) {  // Too short to be sure of two round values.
        chooseLinearTicks(std::min(mostTicks, 5));
        return;
    }
    ticks_ = multiplesOfDecades({1, 2, 5}, 1, least_, most_);
    if (std::ssize(ticks_) > mostTicks) ticks_ = multiplesOfDecades({1, 3}, 1, least_, most_);
    for (int stride = 1; std::ssize(ticks_) > mostTicks; ++stride)
        ticks_ = multiplesOfDecades({1}, stride, least_, most_);
}

double Ruler::shareOf(double value) const {
    const double share = logarithmic_ ? std::log(std::max(value, least_) / least_) / std::log(most_ / least_)
                                      : (value - least_) / (most_ - least_);
    return std::isnan(share) ? 0 : std::clamp(share, 0., 1.);
}

QString labelOf(const Axis& axis, double value) {
    if (axis.format) return axis.format(value);
    return std::abs(value) >= 1000 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

}  // namespace warplight::ui
