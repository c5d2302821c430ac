#pragma once

#include <vector>

#include "ui/window/chart/chart.h"

namespace warplight::ui {

/// An axis fitted to its data: where values lie along it, and which get a tick.
class Ruler {
public:
    Ruler() = default;
    /// A linear one includes zero. A logarithmic one ignores values that are not above zero.
    Ruler(const Axis& axis, const std::vector<double>& values, int mostTicks);

    /// From 0 at the start of the axis to 1 at its end.
    double shareOf(double value) const;
    const std::vector<double>& ticks() const { return ticks_; }

private:
    void chooseLinearTicks(int mostTicks);
    void chooseLogarithmicTicks(int mostTicks);

    bool logarithmic_ = false;
    double least_ = 0;
    double most_ = 1;
    std::vector<double> ticks_;
};

QString labelOf(const Axis& axis, double value);

}  // namespace warplight::ui
