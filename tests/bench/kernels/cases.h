#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gpu/runtime/format.h"

namespace warplight::bench {

enum class Picture : std::uint8_t { Photograph, Noise, Flat };

enum class Work : std::uint8_t {
    Step,
    IntegralTable,  ///< The 64-bit table itself, which no step returns.
    ToPlanes,
};

/// A case may take at most `factor` times as long as an earlier one.
struct Bound {
    std::string otherCase;
    double factor = 1;
    std::string fault;  ///< What it is called when it takes longer.
};

struct Case {
    std::string name;
    std::string step;
    Format format;
    Picture picture = Picture::Photograph;
    Work work = Work::Step;

    std::optional<double> leastSpeedUp;  ///< Over NPP.
    std::optional<double> mostCopies;    ///< The time allowed, in copies of the same bytes.
    std::optional<Bound> bound;
};

/// The project's targets, at 24 megapixels.
std::vector<Case> targetCases();
/// Every filter of the catalog over pixel types, sizes, pictures, choices and radii.
std::vector<Case> sweepCases();
/// Every filter of the catalog, for the CPU back end.
std::vector<Case> cpuCases();

}  // namespace warplight::bench
