#include <algorithm>

#include "gpu/kernels/mma.cuh"
#include "gpu/kernels/separable.h"
#include "gpu/kernels/staged_tile.cuh"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

struct Tuning {
    static constexpr int kWidth = 128;
    static constexpr int kHeight = 128;
    static constexpr int kThreads = kWidth / 16 * kWarpSize;
    static constexpr int kBlocksPerMultiprocessor = 4;
};

/// Sixteen outputs read kChunks times 32 inputs.
template <int kChunks>
struct Geometry {
    static constexpr int kReach = 16 * kChunks - 8;
    static constexpr int kRows = Tuning::kHeight + 2 * kReach;
    // An odd multiple of 32 bytes puts the four rows that half a warp reads in different banks.
    using Tile = StagedTile<std::uint8_t, Tuning::kWidth, 16 * kChunks, (Tuning::kWidth + 32 * kChunks) | 32>;
};

/// Centred, between enough zeros for any input and output of a band.
struct Taps {
    static constexpr int kCentre = 64;
    Pack<std::uint8_t, 2 * kCentre> weights;
};

/// The banded matrices, as each lane holds them.
template <int kChunks>
struct Bands {
    LeftFragment across[kChunks][kWarpSize];
    LeftFragment down[kChunks][kWarpSize];
};

// The bands' rows and columns are permuted so that a lane reads 8 neighbouring bytes, the row pass leaves its sums in
// the lanes where the column pass wants them, and the column pass leaves each lane 4 neighbouring results.
template <int kChunks>
__device__ void buildBands(Bands<kChunks>& bands, const Taps& taps) {
    __shared__ Taps near;  // Lanes that read different constants would take turns.
    if (threadIdx.x < sizeof(Taps) / 16)
        reinterpret_cast<uint4*>(&near)[threadIdx.x] = reinterpret_cast<const uint4*>(&taps)[threadIdx.x];
    __syncthreads();

    for (unsigned item = threadIdx.x; item < kChunks * kWarpSize * 4; item += Tuning::kThreads) {
        const unsigned word = item % 4;
        const unsigned lane = item / 4 % kWarpSize;
        const unsigned chunk = item / 4 / kWarpSize;
        const std::uint8_t* first = &near.weights[Taps::kCentre - Geometry<kChunks>::kReach + 32 * chunk];
        const std::uint8_t* across = first + (lane % 4 * 8 + word / 2 * 4) - (lane / 4 * 2 + word % 2);
        const std::uint8_t* down = first + (lane % 4 * 2 + word / 2 * 16) - (lane / 4 + word % 2 * 8);
        bands.across[chunk][lane].words[word] = across[0] | across[1] << 8U | across[2] << 16U | across[3] << 24U;
        bands.down[chunk][lane].words[word] = down[0] | down[1] << 8U | down[8] << 16U | down[9] << 24U;
    }
}

/// The 16-bit row sums of 16 rows of a warp's even and odd columns, split into bytes for the column pass.
struct RowSums {
    unsigned low[2];
    unsigned high[2];
};

template <int kChunks, class Tile>
__device__ RowSums blurAcross(const Tile& tile, int x, int y, const LeftFragment (&band)[kChunks]) {
    SumFragment upper{};
    SumFragment lower{};
#pragma unroll
    for (int chunk = 0; chunk < kChunks; ++chunk) {
        multiplyAdd<std::uint8_t>(upper, band[chunk], tile.template at<RightFragment>(x + 32 * chunk, y));
        multiplyAdd<std::uint8_t>(lower, band[chunk], tile.template at<RightFragment>(x + 32 * chunk, y + 8));
    }
    RowSums sums;
#pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
        const unsigned above = __byte_perm(upper.values[2 * odd], upper.values[2 * odd + 1], 0x5140);
        const unsigned below = __byte_perm(lower.values[2 * odd], lower.values[2 * odd + 1], 0x5140);
        sums.low[odd] = __byte_perm(above, below, 0x5410);
        sums.high[odd] = __byte_perm(above, below, 0x7632);
    }
    return sums;
}

/// Gives four neighbouring results in each of two rows that are 8 apart.
template <int kChunks>
__device__ void blurDown(const RowSums* sums, const LeftFragment (&band)[kChunks], unsigned (&results)[2]) {
    constexpr int kHalf = 1 << 15;
    SumFragment totals[2] = {};
#pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
#pragma unroll
        for (int c = 0; c < kChunks; ++c)
            multiplyAdd<std::uint8_t>(totals[odd], band[c], {sums[2 * c].high[odd], sums[2 * c + 1].high[odd]});
        for (int& total : totals[odd].values) total = total * 256 + kHalf;
#pragma unroll
        for (int c = 0; c < kChunks; ++c)
            multiplyAdd<std::uint8_t>(totals[odd], band[c], {sums[2 * c].low[odd], sums[2 * c + 1].low[odd]});
    }
    const auto pair = [&](int i) { return __byte_perm(totals[0].values[i], totals[1].values[i], 0x0062); };
    results[0] = __byte_perm(pair(0), pair(1), 0x5410);
    results[1] = __byte_perm(pair(2), pair(3), 0x5410);
}

__device__ unsigned sharpenBytes(unsigned samples, unsigned blurred, Sharpening sharpening) {
    // A byte under the exponent of 2^23 is a float without a conversion.
    const auto value = [](unsigned word, int i) {
        return __uint_as_float(__byte_perm(word, 0x4B000000, 0x7440 + i)) - 0x1p23F;
    };
    const auto result = [&](int i) { return __float2int_rn(sharpening(value(samples, i), value(blurred, i))); };
    return packSaturated(result(0), result(1), result(2), result(3));
}

// A blur is a product with a banded matrix from each side, which tensor cores do exactly in integers. Each warp walks
// down 16 columns of the staged tile and keeps everything in registers. The results then take the source's place, so
// that they leave in whole cache lines.
template <int kChunks>
__global__ __launch_bounds__(Tuning::kThreads, Tuning::kBlocksPerMultiprocessor) void blurBytesKernel(
    Planes<const std::uint8_t> source, Planes<std::uint8_t> target, TileGrid grid, const __grid_constant__ Taps taps,
    int radius, Border border, Sharpening sharpening, bool sharpens) {
    constexpr int kReach = Geometry<kChunks>::kReach;
    constexpr int kSteps = Tuning::kHeight / 16;
    constexpr int kLead = 2 * kChunks - 1;
    const int plane = static_cast<int>(blockIdx.y);
    const int left = grid.left();
    const int top = grid.top();
    const int lane = static_cast<int>(threadIdx.x % kWarpSize);
    const int strip = static_cast<int>(threadIdx.x / kWarpSize) * 16;

    __shared__ Bands<kChunks> bands;
    const typename Geometry<kChunks>::Tile tile(dynamicShared<std::uint8_t>(), kReach);
    tile.template load<Tuning::kThreads>(source, plane, left, top, Tuning::kHeight, {radius, radius, radius}, border);
    buildBands(bands, taps);
    awaitCopies();
    __syncthreads();

    LeftFragment across[kChunks];
    LeftFragment down[kChunks];
#pragma unroll
    for (int chunk = 0; chunk < kChunks; ++chunk) {
        across[chunk] = bands.across[chunk][lane];
        down[chunk] = bands.down[chunk][lane];
    }
    RowSums sums[kLead + kSteps];
    unsigned results[kSteps][2];
#pragma unroll
    for (int step = 0; step < kLead + kSteps; ++step) {
        sums[step] = blurAcross(tile, strip + lane % 4 * 8 - kReach, 16 * step + lane / 4 - kReach, across);
        if (step >= kLead) blurDown(sums + step - kLead, down, results[step - kLead]);
    }
    __syncthreads();

    const auto place = [&](int i) -> unsigned& {
        return tile.template at<unsigned>(strip + lane % 4 * 4, 8 * i + lane / 4);
    };
    if (sharpens) {
#pragma unroll
        for (int i = 0; i < 2 * kSteps; ++i) place(i) = sharpenBytes(place(i), results[i / 2][i % 2], sharpening);
    } else {
#pragma unroll
        for (int i = 0; i < 2 * kSteps; ++i) place(i) = results[i / 2][i % 2];
    }
    __syncthreads();

    constexpr int kPacks = Tuning::kWidth / 16;
    const int x = static_cast<int>(threadIdx.x % kPacks) * 16;
    if (left + x >= target.width) return;
#pragma unroll
    for (int first = 0; first < Tuning::kHeight; first += Tuning::kThreads / kPacks)
        if (const int y = first + static_cast<int>(threadIdx.x / kPacks); top + y < target.height)
            target.store(plane, left + x, top + y, tile.template at<Pack<std::uint8_t>>(x, y));
}

template <int kChunks = 1>
void blurInChunks(ConstView source, View target, const ByteBlur& blur, const Stream& stream) {
    using Shape = Geometry<kChunks>;
    const int radius = static_cast<int>(blur.taps.size() / 2);
    if constexpr (Shape::kReach < kLargestSeparableRadius)
        if (radius > Shape::kReach) return blurInChunks<kChunks + 1>(source, target, blur, stream);

    Taps taps{};
    std::ranges::copy(blur.taps, taps.weights.samples + Taps::kCentre - radius);
    const TileGrid grid(source.format, Tuning::kWidth, Tuning::kHeight);
    launch("blur bytes", blurBytesKernel<kChunks>, {grid.blocks(), Tuning::kThreads, Shape::Tile::bytes(Shape::kRows)},
           stream, source, target, grid, taps, radius, blur.border, blur.sharpening.value_or(Sharpening{}),
           blur.sharpening.has_value());
}

}  // namespace

void blurBytes(ConstView source, View target, const ByteBlur& blur, const Stream& stream) {
    blurInChunks(source, target, blur, stream);
}

}  // namespace warplight::gpu
