#pragma once

#include <cstddef>

#include "app/files/document.h"

namespace warplight {

constexpr int kLongestSide = 1'000'000;
constexpr std::size_t kMostPixels = 4'000'000'000;  ///< On one page.

/// The bytes that this process can still take: what the machine has free, within the limits of its control group
/// (a container, a Slurm job) and of its address space.
std::size_t availableMemory();

/// Throws an Error, which names the cause but not the file, if a page is beyond the limits, or if memory cannot hold
/// all pages and a second copy of the largest.
void checkLimits(const Header& header);

}  // namespace warplight
