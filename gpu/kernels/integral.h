#pragma once

#include <cstddef>
#include <cstdint>

#include "gpu/kernels/integral_math.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

/// One plane of 64-bit entries for each channel: unsigned integers, or doubles for a float image. Entry (x, y) covers
/// the pixels up to and including (x, y); without a row and a column of zeros, every row starts on a cache line.
struct IntegralTable {
    Format format;  ///< Of the image.
    Buffer entries;

    std::size_t entriesPerRow() const { return roundUp<std::size_t>(format.width, kRowAlignment / 8); }
    /// A device address.
    std::uint64_t* entry(int plane, int x, int y) const {
        return entries.data<std::uint64_t>() + (static_cast<std::size_t>(plane) * format.height + y) * entriesPerRow() +
               x;
    }
};

IntegralTable integralTable(ConstView source, Summand summand, const Stream& stream);

/// The table as a picture, without storing it.
void shadeIntegral(ConstView source, View target, const Levels& levels, const Stream& stream);

}  // namespace warplight::gpu
