#include "gpu/kernels/bilateral.h"
#include "gpu/kernels/layout.h"
#include "gpu/kernels/planes.cuh"
#include "gpu/kernels/ptx.cuh"
#include "gpu/kernels/tile_grid.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {
namespace {

constexpr int kTileSide = kWarpSize;
constexpr int kOwnRows = 4;
constexpr int kThreads = kTileSide * kTileSide / kOwnRows;
constexpr int kStride = roundUp(kTileSide + 2 * kLargestBilateralRadius, kWarpSize);

/// A pixel as the tile keeps it: in one line for each colour's tone, and one for opacity where that matters.
template <int kColourCount, bool kHasOpacity>
struct Tones {
    static constexpr int kColours = kColourCount;
    static constexpr bool kWeighted = kHasOpacity;
    static constexpr int kRowStride = (kColours + (kWeighted ? 1 : 0)) * kStride;

    float colours[kColours];
    float opacity;

    static __device__ Tones at(const float* place) {
        Tones tones{.opacity = kWeighted ? place[kColours * kStride] : 1};
#pragma unroll
        for (int c = 0; c < kColours; ++c) tones.colours[c] = place[c * kStride];
        return tones;
    }
};

template <class Pixel>
struct Mean {
    Pixel centre;
    float differences[Pixel::kColours] = {};
    float weights = 0;

    __device__ void add(const Pixel& neighbour, float distanceSquared) {
        float signedGaps[Pixel::kColours];
#pragma unroll
        for (int c = 0; c < Pixel::kColours; ++c) signedGaps[c] = neighbour.colours[c] - centre.colours[c];
        float gap = fabsf(signedGaps[0]);
#pragma unroll
        for (int c = 1; c < Pixel::kColours; ++c) gap += fabsf(signedGaps[c]);

        const float weight = fastExp2(-gap * gap - distanceSquared) * neighbour.opacity;
#pragma unroll
        for (int c = 0; c < Pixel::kColours; ++c) differences[c] += weight * signedGaps[c];
        weights += weight;
    }
};

template <class Pixel, class T>
__device__ void loadTile(const Planes<const T>& source, int left, int top, const Bilateral& filter, float* tile) {
    const unsigned side = kTileSide + 2 * filter.radius;
    const unsigned rowsAtOnce = kThreads / side;
    if (threadIdx.x >= rowsAtOnce * side) return;
    const int column = threadIdx.x % side;
    const int x = borderIndex(left - filter.radius + column, source.width, Border::Mirror);
    for (int row = threadIdx.x / side; row < side; row += rowsAtOnce) {
        const int y = borderIndex(top - filter.radius + row, source.height, Border::Mirror);
        const auto sample = [&](int plane) { return source.row(plane, y)[x]; };
        float* place = tile + row * Pixel::kRowStride + column;
#pragma unroll
        for (int c = 0; c < Pixel::kColours; ++c) place[c * kStride] = filter.toneOf(sample(c));
        if constexpr (Pixel::kWeighted) place[Pixel::kColours * kStride] = opacityOf(source.count, sample);
    }
}

/// Adds one column of the disc to each mean. `middle` lies in that column, level with the first mean.
template <class Pixel>
__device__ __forceinline__ void addColumn(const float* middle, int dx, const Bilateral& filter,
                                          Mean<Pixel> (&means)[kOwnRows]) {
    const int reach = filter.halfHeight(dx);
    const float* next = middle - reach * Pixel::kRowStride;
    const float across = dx * filter.distanceScale;
    float down = -reach * filter.distanceScale;

    Pixel ring[kOwnRows];
#pragma unroll
    for (int i = 0; i < kOwnRows - 1; ++i) ring[i] = Pixel::at(next + i * Pixel::kRowStride);
    // Unrolling by the ring's length makes its turning free.
    for (int left = 2 * reach + 1;; left -= kOwnRows, next += kOwnRows * Pixel::kRowStride) {
#pragma unroll
        for (int turn = 0; turn < kOwnRows; ++turn) {
            ring[(turn + kOwnRows - 1) % kOwnRows] = Pixel::at(next + (turn + kOwnRows - 1) * Pixel::kRowStride);
#pragma unroll
            for (int i = 0; i < kOwnRows; ++i) means[i].add(ring[(turn + i) % kOwnRows], across * across + down * down);
            down += filter.distanceScale;
            if (turn % 2 == 0 && left == turn + 1) return;
        }
    }
}

// A block converts its tile to floats once. A thread owns four pixels, one below the other, and walks down each
// column of the disc, so that one read from shared memory serves all four. Weights are computed, not looked up: a
// table's bank conflicts would depend on the picture.
template <class T, class Pixel>
__global__ __launch_bounds__(kThreads) void bilateralKernel(Planes<const T> source, Planes<T> target, TileGrid grid,
                                                            Bilateral filter) {
    auto* tile = dynamicShared<float>();
    loadTile<Pixel>(source, grid.left(), grid.top(), filter, tile);
    __syncthreads();

    const int column = threadIdx.x % kTileSide;
    const int row = threadIdx.x / kTileSide * kOwnRows;
    const float* own = tile + (row + filter.radius) * Pixel::kRowStride + column + filter.radius;
    Mean<Pixel> means[kOwnRows];
#pragma unroll
    for (int i = 0; i < kOwnRows; ++i) means[i].centre = Pixel::at(own + i * Pixel::kRowStride);
#pragma unroll 1
    for (int dx = -filter.radius; dx <= filter.radius; ++dx) addColumn(own + dx, dx, filter, means);

    const int x = grid.left() + column;
#pragma unroll
    for (int i = 0; i < kOwnRows; ++i) {
        const int y = grid.top() + row + i;
        if (x >= target.width || y >= target.height) return;
        const Mean<Pixel>& mean = means[i];
#pragma unroll
        for (int c = 0; c < Pixel::kColours; ++c) {
            const T sample = source.row(c, y)[x];
            target.row(c, y)[x] =
                mean.centre.opacity > 0 ? filter.smoothed(sample, mean.differences[c], mean.weights) : sample;
        }
    }
}

template <class Pixel>
void launchBilateral(ConstView source, View target, const Bilateral& filter, const Stream& stream) {
    const TileGrid grid(source.format.withChannels(1), kTileSide, kTileSide);
    const std::size_t bytes = sizeof(float) * Pixel::kRowStride * (kTileSide + 2 * filter.radius);
    withSampleType(source.format.sample, [&]<class T>(T) {
        launch("bilateral", bilateralKernel<T, Pixel>, {grid.blocks(), kThreads, bytes}, stream, source, target, grid,
               filter);
    });
}

}  // namespace

void bilateral(ConstView source, View target, const Bilateral& filter, const Stream& stream) {
    const bool grey = source.format.colourChannels() == 1;
    const auto forGrey = filter.weighsByOpacity ? launchBilateral<Tones<1, true>> : launchBilateral<Tones<1, false>>;
    const auto forColour = filter.weighsByOpacity ? launchBilateral<Tones<3, true>> : launchBilateral<Tones<3, false>>;
    (grey ? forGrey : forColour)(source, target, filter, stream);
    if (source.format.hasAlpha()) copy(source.alpha(), target.alpha(), stream);
}

}  // namespace warplight::gpu
