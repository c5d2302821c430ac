#include "gpu/kernels/fixed_point.h"

#include <algorithm>
#include <cmath>

namespace warplight::gpu {

std::optional<FixedPoint> toFixedPoint(std::span<const double> weights) {
    constexpr double kAllowedError = 0.125;
    double largest = 0x1p-40;
    for (const double weight : weights) largest = std::max(largest, std::abs(weight));
    // A power of two keeps whole numbers and halves exact.
    const double unit = std::exp2(std::ceil(std::log2(largest / 127)));

    for (int count = 1; count <= 3; ++count) {
        const double step = std::ldexp(unit, -8 * (count - 1));
        FixedPoint fixed{.digits{static_cast<std::size_t>(count), std::vector<std::int8_t>()},
                         .unit = static_cast<float>(unit)};
        double excess = 0;
        double shortfall = 0;
        for (const double weight : weights) {
            long rest = std::lround(weight / step);
            const double error = static_cast<double>(rest) * step - weight;
            (error > 0 ? excess : shortfall) += std::abs(error);
            for (std::vector<std::int8_t>& digits : fixed.digits) {
                digits.push_back(static_cast<std::int8_t>(rest));
                rest = (rest - digits.back()) / 256;
            }
        }
        // The sums of the lower digits are cut to whole units.
        const double cut = count > 1 ? unit : 0;
        if (255 * std::max(excess, shortfall) + cut <= kAllowedError) return fixed;
    }
    return {};
}

}  // namespace warplight::gpu
