#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/tone.h"
#include "gpu/kernels/tone_walks.cuh"

namespace warplight::gpu {
namespace {

template <class Curve>
__global__ __launch_bounds__(kMappingThreads) void byteCurveKernel(Planes<const std::uint8_t> source,
                                                                   Planes<std::uint8_t> target, Curve curve) {
    mapImageThrough(source, target, curve);
}

template <class In, class Out, class Curve>
void computeEach(ConstView source, View target, Curve curve, const Stream& stream) {
    mapSamples<In, Out>("tone curve", source, target, stream,
                        [=] __device__(In sample) { return toSample<Out>(curve(sample)); });
}

template <class In, class Out, class Curve>
void mapThrough(ConstView source, View target, const Curve& curve, const Stream& stream) {
    if constexpr (sizeof(In) == 1 && sizeof(Out) == 1) {
        launchMapping<1>("tone table", byteCurveKernel<Curve>, kMappingThreads, 0, stream, source, target, curve);
    } else {
        computeEach<In, Out>(source, target, curve, stream);
    }
}

template <class T>
void mixToGrey(ConstView source, View target, const Stream& stream) {
    mapPixels<3, 1, T, T>("colour to grey", source, target, stream,
                          [] __device__(const T* rgb, T* grey) { *grey = greyOf(rgb[0], rgb[1], rgb[2]); });
}

}  // namespace

void applyCurve(ConstView source, View target, const Ramp& ramp, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class In>(In) {
        withSampleType(target.format.sample,
                       [&]<class Out>(Out) { mapThrough<In, Out>(source, target, ramp, stream); });
    });
}

void applyCurve(ConstView source, View target, const GammaCurve& curve, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { mapThrough<T, T>(source, target, curve, stream); });
}

void threshold(ConstView source, View target, float value, const Levels& levels, const Stream& stream) {
    withSampleType(source.format.sample,
                   [&]<class T>(T) { mapSamples<T, T>("threshold", source, target, stream, Cut<T>(value, levels)); });
}

void toGrey(ConstView source, View target, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) { mixToGrey<T>(source, target, stream); });
}

}  // namespace warplight::gpu
