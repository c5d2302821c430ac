#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace warplight::gpu {

/// Weights as numbers in base 256 with signed digits, which tensor cores multiply one digit at a time.
struct FixedPoint {
    std::vector<std::vector<std::int8_t>> digits;  ///< Least significant first, each with an entry for every weight.
    float unit = 1;                                ///< The value of 1 in the most significant digit.
};

/// The fewest digits, up to three, that keep a weighted sum of bytes within an eighth of a level.
std::optional<FixedPoint> toFixedPoint(std::span<const double> weights);

}  // namespace warplight::gpu
