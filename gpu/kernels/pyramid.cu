#include <algorithm>

#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/pyramid.h"
#include "gpu/kernels/separable.cuh"

namespace warplight::gpu {
namespace {

constexpr int kFactor = PyramidLevel::kFactor;
constexpr int kCoarseTaps = PyramidLevel::kCoarseTaps;

using Run = Pack<float, kFactor>;

// A thread owns the four columns under one coarse sample, for 32 rows. It widens each coarse row once, and keeps the
// last eight in registers.
template <class T>
struct Enlarging {
    static constexpr int kCoarseRows = 8;

    Planes<const float> coarse;
    BlurOutput<T> output;
    int margin;
    float taps[kFactor][kCoarseTaps];

    __device__ Run widen(const float* samples) const {
        Run run{};
#pragma unroll
        for (int i = 0; i < kCoarseTaps; ++i) {
            const float sample = __ldg(samples + i);
#pragma unroll
            for (int x = 0; x < kFactor; ++x) run[x] += taps[x][i] * sample;
        }
        return run;
    }

    __device__ void operator()(int plane, int x, int band) const {
        const int first = band * kCoarseRows;
        Run wide[kCoarseRows + kCoarseTaps - 1];
#pragma unroll
        for (int i = 0; i < kCoarseRows + kCoarseTaps - 1; ++i)
            wide[i] = widen(coarse.row(plane, min(margin + first + i, coarse.height - 1)) + margin + x / kFactor);
#pragma unroll
        for (int y = 0; y < kCoarseRows * kFactor; ++y) {
            Run run{};
#pragma unroll
            for (int i = 0; i < kCoarseTaps * kFactor; ++i)
                run[i % kFactor] += taps[y % kFactor][i / kFactor] * wide[y / kFactor + i / kFactor][i % kFactor];
            output.store(plane, x, first * kFactor + y, run);
        }
    }
};

}  // namespace

void shrink(ConstView source, View coarse, const PyramidLevel& level, Border border, const Stream& stream) {
    SeparablePass<PyramidLevel::kTaps, kFactor> pass{.origin = level.origin(), .border = border};
    std::ranges::copy(level.taps, pass.across);
    std::ranges::copy(level.taps, pass.down);
    withSampleType(source.format.sample,
                   [&]<class T>(T) { launchSeparable<T, float>("shrink", source, coarse, pass, stream); });
}

void enlarge(ConstView coarse, View target, const PyramidLevel& level, ConstView source,
             std::optional<Sharpening> sharpening, const Stream& stream) {
    withSampleType(target.format.sample, [&]<class T>(T) {
        Enlarging<T> enlarging{coarse, {target, source, sharpening}, level.margin};
        for (int x = 0; x < kFactor; ++x)
            for (int i = 0; i < kCoarseTaps; ++i) enlarging.taps[x][i] = level.enlargingTap(x, i);
        const int bands = divideUp(target.format.height, kFactor * Enlarging<T>::kCoarseRows);
        forEachPack<kFactor>("enlarge", target.format.withSize(target.format.width, bands), stream, enlarging);
    });
}

}  // namespace warplight::gpu
