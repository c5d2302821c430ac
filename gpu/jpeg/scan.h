#pragma once

#include <cstddef>

#include "gpu/jpeg/huffman.h"

namespace warplight::gpu {

struct BlockCoding {
    const HuffmanTable* dc;
    const HuffmanTable* ac;
};

/// A sequential scan: `units` minimum coded units, each of the same blocks.
struct Scan {
    std::vector<BlockCoding> blocks;
    int units = 0;
    int unitsPerRestart = 0;  ///< 0 without restart markers.
};

/// The length of the entropy-coded data that `bytes` starts with, if it holds exactly the blocks of the scan.
std::optional<std::size_t> measureScan(const Scan& scan, std::span<const std::uint8_t> bytes);

}  // namespace warplight::gpu
