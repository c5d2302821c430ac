// The integral table in three launches: sum the rows and columns of each tile, scan those sums across the tiles, and
// let each tile finish alone. The 64-bit table is eight times the size of an 8-bit image, and is written once, in
// whole cache lines, and never read. Every addition has a fixed place, so doubles come out the same on every run.

#include <cub/warp/warp_reduce.cuh>

#include "gpu/kernels/integral.h"
#include "gpu/kernels/prefix_sums.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

// A warp owns a tile, and each lane two of its columns: that is 16 bytes of the table in each row.
constexpr int kPair = 2;
constexpr int kTileWidth = kPair * kWarpSize;
constexpr int kTileHeight = kWarpSize;
constexpr int kWarps = 4;
constexpr int kThreads = kWarps * kWarpSize;

/// Holds any sum within one tile.
template <class T>
using TileSum = std::conditional_t<sizeof(T) == 1, std::uint32_t, TotalOf<T>>;

/// Only lane 0 gets the result.
template <class Sum>
__device__ Sum sumOfLanes(Sum value) {
    __shared__ typename cub::WarpReduce<Sum>::TempStorage storage[kWarps];
    return cub::WarpReduce<Sum>(storage[threadIdx.x / kWarpSize]).Sum(value);
}

template <class T>
struct TileGrid {
    Planes<const T> source;
    Summand summand;
    SumTable<TotalOf<T>> bottomEdges;  ///< A row for each band of tiles: the last row of each tile's own table.
    SumTable<TotalOf<T>> rowSums;      ///< A row for each strip of tiles: the sum of each of their rows.

    __host__ __device__ int bands() const { return bottomEdges.rows; }
    __host__ __device__ int strips() const { return rowSums.rows; }
};

/// One lane's view of its warp's tile.
template <class T>
struct Tile {
    const TileGrid<T>& grid;
    int plane = static_cast<int>(blockIdx.y);
    int lane = static_cast<int>(threadIdx.x % kWarpSize);
    int index = static_cast<int>(blockIdx.x * kWarps + threadIdx.x / kWarpSize);
    int band = index / grid.strips();
    int strip = index % grid.strips();
    int x = strip * kTileWidth + lane * kPair;
    int top = band * kTileHeight;
    int rows = min(kTileHeight, grid.source.height - top);

    __device__ bool exists() const { return band < grid.bands(); }

    __device__ TotalOf<T>* bottomEdge(int ofBand) const {
        return grid.bottomEdges.row(ofBand) + static_cast<std::size_t>(plane) * grid.strips() * kTileWidth;
    }

    __device__ TotalOf<T>* rowSums() const {
        return grid.rowSums.row(strip) + static_cast<std::size_t>(plane) * grid.bands() * kTileHeight + top;
    }

    /// Calls `visit(row, left, right)` with the lane's two summands in each row; beyond the image they mean nothing,
    /// and reach only sums that lie beyond it too. All loads start first, to be under way together.
    template <class Visitor>
    __device__ void forEachRow(const Visitor& visit) const {
        using Word = std::conditional_t<sizeof(T) == 1, std::uint16_t, Pack<T, kPair>>;
        const bool inside = x < grid.source.width;
        const auto* address = reinterpret_cast<const std::byte*>(grid.source.row(plane, top) + x);
        Word words[kTileHeight];
#pragma unroll
        for (int row = 0; row < kTileHeight; ++row, address += grid.source.pitch)
            words[row] = inside && row < rows ? *reinterpret_cast<const Word*>(address) : Word{};
#pragma unroll
        for (int row = 0; row < kTileHeight; ++row) {
            Pack<T, kPair> pair;
            memcpy(&pair, &words[row], sizeof pair);
            visit(row, summandOf<TileSum<T>>(pair[0], grid.summand),
                  x + 1 < grid.source.width ? summandOf<TileSum<T>>(pair[1], grid.summand) : 0);
        }
    }

    /// After the scan: the sum of the tiles in the first `bands` of the first `strips`.
    __device__ TotalOf<T> sumOfTiles(int bands, int strips) const {
        TotalOf<T> sum = 0;
        for (int other = lane; other < strips && bands > 0; other += kWarpSize)
            sum += bottomEdge(bands)[(other + 1) * kTileWidth - 1];
        return __shfl_sync(kWholeWarp, sumOfLanes(sum), 0);
    }
};

template <class T>
__global__ __launch_bounds__(kThreads) void sumTiles(const __grid_constant__ TileGrid<T> grid) {
    const Tile<T> tile{grid};
    if (!tile.exists()) return;
    TileSum<T> bothColumns = 0;
    TileSum<T> rightColumn = 0;
    TotalOf<T>* const rowSums = tile.rowSums();
    tile.forEachRow([&](int row, TileSum<T> left, TileSum<T> right) {
        bothColumns += left + right;
        rightColumn += right;
        const TileSum<T> sum = sumOfLanes(left + right);
        if (tile.lane == 0) rowSums[row] = sum;
    });
    const TileSum<T> edge = sumOfLanesUpToHere(bothColumns);
    *reinterpret_cast<Pack<TotalOf<T>, kPair>*>(tile.bottomEdge(tile.band) + tile.x) = {edge - rightColumn, edge};
}

template <class T>
__global__ __launch_bounds__(kScanThreads) void scanTileSums(const __grid_constant__ TileGrid<T> grid) {
    const unsigned edgeBlocks = grid.bottomEdges.scanBlocks();
    const bool edges = blockIdx.x < edgeBlocks;
    (edges ? grid.bottomEdges : grid.rowSums).scan(edges ? blockIdx.x : blockIdx.x - edgeBlocks);
}

/// `output.of(tile)` gives the function that takes the lane's two entries of each row.
template <class T, class Output>
__global__ __launch_bounds__(kThreads) void finishTiles(const __grid_constant__ TileGrid<T> grid,
                                                        const __grid_constant__ Output output) {
    const Tile<T> tile{grid};
    if (!tile.exists()) return;
    const auto write = output.of(tile);
    const auto above = *reinterpret_cast<const Pack<TotalOf<T>, kPair>*>(tile.bottomEdge(tile.band) + tile.x);
    // Lane n holds everything to the left of the tile, down to its row n.
    const TotalOf<T> toTheLeft = sumOfLanesUpToHere(tile.rowSums()[tile.lane]) + tile.sumOfTiles(tile.band, tile.strip);
    TileSum<T> upToLeft = 0;
    TileSum<T> upToRight = 0;
    tile.forEachRow([&](int row, TileSum<T> left, TileSum<T> right) {
        const TileSum<T> alongRow = sumOfLanesUpToHere(left + right);
        upToLeft += alongRow - right;
        upToRight += alongRow;
        const TotalOf<T> outside = __shfl_sync(kWholeWarp, toTheLeft, row);
        if (row < tile.rows && tile.x < grid.source.width)
            write(tile.top + row, outside + above[0] + upToLeft, outside + above[1] + upToRight);
    });
}

template <class T>
struct TableOutput {
    Planes<TotalOf<T>> table;

    __device__ auto of(const Tile<T>& tile) const {
        return [&](int y, TotalOf<T> left, TotalOf<T> right) {
            table.store(tile.plane, tile.x, y, Pack<TotalOf<T>, kPair>{left, right});
        };
    }
};

template <class T>
struct ShadedOutput {
    Planes<T> target;
    Levels levels;

    __device__ auto of(const Tile<T>& tile) const {
        const IntegralShade<T> shade(tile.sumOfTiles(tile.grid.bands(), tile.grid.strips()), target.width,
                                     target.height, levels);
        return [&, shade](int y, TotalOf<T> left, TotalOf<T> right) {
            target.store(tile.plane, tile.x, y,
                         Pack<T, kPair>{shade(left, tile.x + 1, y + 1), shade(right, tile.x + 2, y + 1)});
        };
    }
};

template <class T, class Output>
void integrate(ConstView source, Summand summand, const Output& output, const Stream& stream) {
    const int strips = divideUp(source.format.width, kTileWidth);
    const int bands = divideUp(source.format.height, kTileHeight);
    const std::size_t planes = source.format.channels;
    TileGrid<T> grid{.source = source,
                     .summand = summand,
                     .bottomEdges = {.columns = planes * strips * kTileWidth, .rows = bands},
                     .rowSums = {.columns = planes * bands * kTileHeight, .rows = strips}};
    const Buffer scratch((grid.bottomEdges.size() + grid.rowSums.size()) * sizeof(TotalOf<T>), stream);
    grid.bottomEdges.entries = scratch.data<TotalOf<T>>();
    grid.rowSums.entries = grid.bottomEdges.entries + grid.bottomEdges.size();

    const LaunchShape warpForEachTile{dim3(divideUp(strips * bands, kWarps), planes), kThreads};
    const unsigned scanBlocks = grid.bottomEdges.scanBlocks() + grid.rowSums.scanBlocks();
    launch("integral: sum tiles", sumTiles<T>, warpForEachTile, stream, grid);
    launch("integral: scan tile sums", scanTileSums<T>, {scanBlocks, kScanThreads}, stream, grid);
    launch("integral: finish tiles", finishTiles<T, Output>, warpForEachTile, stream, grid, output);
}

}  // namespace

IntegralTable integralTable(ConstView source, Summand summand, const Stream& stream) {
    IntegralTable table{source.format};
    const std::size_t pitch = table.entriesPerRow() * sizeof(std::uint64_t);
    table.entries = Buffer(pitch * source.format.height * source.format.channels, stream);
    const View view{table.entries.data(), source.format, pitch, pitch * source.format.height};
    withSampleType(source.format.sample,
                   [&]<class T>(T) { integrate<T>(source, summand, TableOutput<T>{view}, stream); });
    return table;
}

void shadeIntegral(ConstView source, View target, const Levels& levels, const Stream& stream) {
    withSampleType(source.format.sample,
                   [&]<class T>(T) { integrate<T>(source, Summand::Sample, ShadedOutput<T>{target, levels}, stream); });
}

}  // namespace warplight::gpu
