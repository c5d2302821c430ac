#include <algorithm>
#include <vector>

#include "gpu/kernels/convolution.h"
#include "gpu/kernels/fixed_point.h"
#include "gpu/kernels/mma.cuh"
#include "gpu/kernels/staged_tile.cuh"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

struct Tuning {
    static constexpr int kWidth = 256;
    static constexpr int kHeight = 64;
    static constexpr int kRowsPerWarp = 4;
    static constexpr int kThreads = 128;
    static constexpr int kGroup = 3;  ///< Rows of the kernel that share their reads.
};

/// Sixteen outputs read kChunks times 32 inputs.
template <int kChunks>
struct Geometry {
    static constexpr int kReach = 16 * kChunks - 8;
    using Tile = StagedTile<std::uint8_t, Tuning::kWidth, 16 * kChunks>;
};

/// One digit of one row of the kernel, centred between enough zeros for any input and output of a band.
template <int kChunks>
struct DigitRow {
    static constexpr int kCentre = Geometry<kChunks>::kReach + 16;
    unsigned words[8 * kChunks + 4];
};

/// A lane's part of the bands for the first and the second two of its four outputs.
struct Bands {
    RightFragment pairs[2];
};

template <int kChunks>
__device__ Bands bandsOf(const DigitRow<kChunks>& row, int chunk, unsigned lane) {
    // Column n of a band is output `n / 2 * 4 + n % 2`, or the second after it.
    const unsigned first = 16 + 32 * chunk + lane % 4 * 4 - lane / 8 * 4;
    const unsigned odd = lane / 4 % 2;
    Bands bands;
#pragma unroll
    for (int half = 0; half < 2; ++half) {
        const unsigned before = __ldg(&row.words[first / 4 + 4 * half - 1]);
        const unsigned word = __ldg(&row.words[first / 4 + 4 * half]);
        bands.pairs[0].words[half] = __funnelshift_l(before, word, 8 * odd);
        bands.pairs[1].words[half] = __funnelshift_l(before, word, 8 * odd + 16);
    }
    return bands;
}

using Sums = SumFragment[Tuning::kRowsPerWarp][2];

/// Adds kCount rows of the kernel, for the lane's samples from (x, y).
template <int kCount, int kChunks, class Tile>
__device__ void addKernelRows(Sums& sums, const Tile& tile, int x, int y, const DigitRow<kChunks>* rows) {
#pragma unroll
    for (int chunk = 0; chunk < kChunks; ++chunk) {
        Bands bands[kCount];
#pragma unroll
        for (int row = 0; row < kCount; ++row) bands[row] = bandsOf(rows[row], chunk, threadIdx.x % kWarpSize);
#pragma unroll
        for (int i = 0; i < Tuning::kRowsPerWarp + kCount - 1; ++i) {
            const auto word = [&](int offset) {
                return tile.template at<unsigned>(x + 32 * chunk - Geometry<kChunks>::kReach + offset, y + i);
            };
            const LeftFragment samples{word(0), word(128), word(16), word(144)};
#pragma unroll
            for (int row = 0; row < kCount; ++row) {
                if (i < row || i - row >= Tuning::kRowsPerWarp) continue;
                multiplyAdd<std::int8_t>(sums[i - row][0], samples, bands[row].pairs[0]);
                multiplyAdd<std::int8_t>(sums[i - row][1], samples, bands[row].pairs[1]);
            }
        }
    }
}

template <int kChunks>
struct DigitKernel {
    const DigitRow<kChunks>* rows;  ///< All rows of the least significant digit first.
    int digits;
    Halo halo;
    float unit;
    float bias;
};

// A row of the kernel is a product with a banded matrix, which tensor cores do exactly in integers. The rows of the
// left matrix are the 16 overlapping windows along 256 samples of one image row, so that a lane ends with four
// neighbouring results and a warp writes whole cache lines. Digits are summed by Horner's rule, from the least.
template <int kChunks>
__global__ __launch_bounds__(Tuning::kThreads) void convolveBytesKernel(Planes<const std::uint8_t> source,
                                                                        Planes<std::uint8_t> target, TileGrid grid,
                                                                        DigitKernel<kChunks> kernel, Border border) {
    const int plane = static_cast<int>(blockIdx.y);
    const int left = grid.left();
    const int top = grid.top();
    const typename Geometry<kChunks>::Tile tile(dynamicShared<std::uint8_t>(), kernel.halo.above);
    tile.template load<Tuning::kThreads>(source, plane, left, top, Tuning::kHeight, kernel.halo, border);
    awaitCopies();
    __syncthreads();

    const int x = static_cast<int>(threadIdx.x % kWarpSize) * 4;
    const int rows = min(Tuning::kHeight, target.height - top);
    for (int y = static_cast<int>(threadIdx.x / kWarpSize) * Tuning::kRowsPerWarp; y < rows;
         y += Tuning::kThreads / kWarpSize * Tuning::kRowsPerWarp) {
        Sums sums = {};
        const DigitRow<kChunks>* row = kernel.rows;
        for (int digit = 1;; ++digit) {
            int dy = -kernel.halo.above;
#pragma unroll 1
            for (; dy + Tuning::kGroup - 1 <= kernel.halo.below; dy += Tuning::kGroup, row += Tuning::kGroup)
                addKernelRows<Tuning::kGroup>(sums, tile, x, y + dy, row);
#pragma unroll 1
            for (; dy <= kernel.halo.below; ++dy, ++row) addKernelRows<1>(sums, tile, x, y + dy, row);
            if (digit == kernel.digits) break;
#pragma unroll
            for (int i = 0; i < 8 * Tuning::kRowsPerWarp; ++i) sums[i / 8][i / 4 % 2].values[i % 4] >>= 8;
        }

        std::uint8_t* const corner = target.row(plane, top + y) + left + x;
#pragma unroll
        for (int i = 0; i < 2 * Tuning::kRowsPerWarp; ++i) {
            const auto result = [&](int n) {
                const int sum = sums[i / 2][n / 2].values[i % 2 * 2 + n % 2];
                return __float2int_rn(static_cast<float>(sum) * kernel.unit + kernel.bias);
            };
            const unsigned word = packSaturated(result(0), result(1), result(2), result(3));
            if (left + x + i % 2 * 128 < target.width && y + i / 2 < rows)
                *reinterpret_cast<unsigned*>(corner + i / 2 * target.pitch + i % 2 * 128) = word;
        }
    }
}

template <int kChunks = 1>
void convolveInChunks(ConstView source, View target, const Dense& kernel, const FixedPoint& fixed,
                      const Stream& stream) {
    using Row = DigitRow<kChunks>;
    const Halo halo{kernel.width / 2, kernel.height / 2, kernel.height / 2};
    if constexpr (Geometry<kChunks>::kReach < kLargestKernelSide / 2)
        if (halo.across > Geometry<kChunks>::kReach)
            return convolveInChunks<kChunks + 1>(source, target, kernel, fixed, stream);

    std::vector<Row> rows;
    for (const std::vector<std::int8_t>& digits : fixed.digits)
        for (int y = 0; y < kernel.height; ++y)
            std::copy_n(&digits[y * kernel.width], kernel.width,
                        reinterpret_cast<std::int8_t*>(&rows.emplace_back()) + Row::kCentre - halo.across);

    const Buffer table = bufferOf<Row>(rows, stream);
    const TileGrid grid(source.format, Tuning::kWidth, Tuning::kHeight);
    const std::size_t tileBytes = Geometry<kChunks>::Tile::bytes(Tuning::kHeight + kernel.height - 1);
    launch("convolve bytes", convolveBytesKernel<kChunks>, {grid.blocks(), Tuning::kThreads, tileBytes}, stream, source,
           target, grid, {table.data<Row>(), static_cast<int>(fixed.digits.size()), halo, fixed.unit, kernel.bias},
           kernel.border);
}

}  // namespace

bool detail::convolveBytes(ConstView source, View target, const Dense& kernel, const Stream& stream) {
    const std::optional<FixedPoint> fixed = toFixedPoint(kernel.weights);
    if (fixed) convolveInChunks(source, target, kernel, *fixed, stream);
    return fixed.has_value();
}

}  // namespace warplight::gpu
