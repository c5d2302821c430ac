#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/tone.h"

namespace warplight::gpu {
namespace {

template <class In, class Out, class Curve>
void mapThrough(ConstView source, View target, Curve curve, const Stream& stream) {
    mapSamples<In, Out>("tone curve", source, target, stream,
                        [=] __device__(In sample) { return toSample<Out>(curve(sample)); });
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
