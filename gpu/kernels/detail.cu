#include <cfloat>

#include "gpu/kernels/detail.h"
#include "gpu/kernels/pointwise.cuh"

namespace warplight::gpu {
namespace {

// A thread owns a short run of samples in each of four rows. It takes each row's differences and smoothed values
// once, and both gradients are then three of those.
template <class T>
struct GradientMagnitude {
    static constexpr int kRun = sizeof(T) == 1 ? 8 : 4;
    static constexpr int kRows = 4;

    Planes<const T> source;
    Planes<T> target;
    Gradient gradient;

    struct Row {
        float differences[kRun];
        float smoothed[kRun];
    };

    __device__ Row read(int plane, int x, int y, int before, int after) const {
        float samples[kRun + 2] = {};
        if (const int row = borderIndex(y, source.height, gradient.border); row >= 0) {
            const Pack<T, kRun> pack = source.template load<kRun>(plane, x, row);
            const float last = after < 0 ? T{} : source.row(plane, row)[after];
            samples[0] = before < 0 ? T{} : source.row(plane, row)[before];
#pragma unroll
            for (int i = 0; i < kRun; ++i) samples[i + 1] = x + i < source.width ? pack[i] : last;
            samples[kRun + 1] = last;
        }
        Row row;
#pragma unroll
        for (int i = 0; i < kRun; ++i) {
            row.differences[i] = samples[i + 2] - samples[i];
            row.smoothed[i] = smooth(samples[i], samples[i + 1], samples[i + 2]);
        }
        return row;
    }

    __device__ float smooth(float first, float second, float third) const {
        return gradient.side * (first + third) + gradient.centre * second;
    }

    __device__ void operator()(int plane, int x, int band) const {
        const int before = borderIndex(x - 1, source.width, gradient.border);
        const int after = borderIndex(min(x + kRun, source.width), source.width, gradient.border);
        const int top = band * kRows;
        Row rows[kRows + 2];
#pragma unroll
        for (int y = 0; y < kRows + 2; ++y) rows[y] = read(plane, x, min(top + y - 1, source.height), before, after);
#pragma unroll
        for (int y = 0; y < kRows; ++y) {
            Pack<T, kRun> results;
#pragma unroll
            for (int i = 0; i < kRun; ++i) {
                const float dx = smooth(rows[y].differences[i], rows[y + 1].differences[i], rows[y + 2].differences[i]);
                const float dy = rows[y + 2].smoothed[i] - rows[y].smoothed[i];
                const float square = dx * dx + dy * dy;
                results[i] = toSample<T>(square * rsqrtf(fmaxf(square, FLT_MIN)) + gradient.bias);
            }
            if (top + y < target.height) target.store(plane, x, top + y, results);
        }
    }
};

constexpr int kFloats = kPackSize<float>;

template <class T>
void sharpenPacks(Planes<const T> source, Planes<const float> weighted, Planes<T> target, Sharpening sharpening,
                  const Stream& stream) {
    forEachPack<kFloats>("sharpen", {source.width, source.height}, stream, [=] __device__(int, int x, int y) {
        const Pack<float> weights = weighted.load(source.count, x, y);
        for (int plane = 0; plane < source.count; ++plane) {
            const Pack<float> blurred = weighted.load(plane, x, y);
            Pack<T, kFloats> pack = source.template load<kFloats>(plane, x, y);
#pragma unroll
            for (int i = 0; i < kFloats; ++i)
                pack[i] = warplight::sharpenWeighted(pack[i], blurred[i], weights[i], sharpening);
            target.store(plane, x, y, pack);
        }
    });
}

template <class T>
void convertPacks(Planes<const T> source, Planes<float> target, const Stream& stream) {
    mapSamples("to float", source, target, stream, [] __device__(T sample) { return static_cast<float>(sample); });
}

template <class T>
void subtractPacks(Planes<const float> first, Planes<const float> second, Planes<T> target, float gain, float bias,
                   const Stream& stream) {
    const Format format{target.width, target.height, target.count};
    forEachPack<kFloats>("subtract", format, stream, [=] __device__(int plane, int x, int y) {
        const Pack<float> from = first.load(plane, x, y);
        const Pack<float> taken = second.load(plane, x, y);
        Pack<T, kFloats> results;
#pragma unroll
        for (int i = 0; i < kFloats; ++i) results[i] = toSample<T>((from[i] - taken[i]) * gain + bias);
        target.store(plane, x, y, results);
    });
}

}  // namespace

void gradientMagnitude(ConstView source, View target, const Gradient& gradient, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        using Body = GradientMagnitude<T>;
        const Format bands = source.format.withSize(source.format.width, divideUp(source.format.height, Body::kRows));
        forEachPack<Body::kRun>("gradient magnitude", bands, stream, Body{source, target, gradient});
    });
}

void sharpenWeighted(ConstView source, ConstView weighted, View target, Sharpening sharpening, const Stream& stream) {
    withSampleType(source.format.sample,
                   [&]<class T>(T) { sharpenPacks<T>(source, weighted, target, sharpening, stream); });
}

void toFloat(ConstView source, View target, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { convertPacks<T>(source, target, stream); });
}

void subtract(ConstView first, ConstView second, View target, float gain, float bias, const Stream& stream) {
    withSampleType(target.format.sample,
                   [&]<class T>(T) { subtractPacks<T>(first, second, target, gain, bias, stream); });
}

}  // namespace warplight::gpu
