#include "gpu/kernels/detail.h"
#include "gpu/kernels/pointwise.cuh"

namespace warplight::gpu {
namespace {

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
