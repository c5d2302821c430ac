#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/transparency.h"
#include "gpu/kernels/transparency_math.h"

namespace warplight::gpu {
namespace {

template <int kChannels>
constexpr int kWeightedChannels = weightedFormat({.channels = kChannels}).channels;

template <class T, int kChannels>
void weighPlanes(Planes<const T> source, Planes<float> weighted, const Stream& stream) {
    mapPixels<kChannels, kWeightedChannels<kChannels>>(
        "weigh by alpha", source, weighted, stream,
        [] __device__(const T* pixel, float* out) { weighPixel<kChannels>(pixel, out); });
}

template <class T, int kChannels>
void unweighPlanes(Planes<const float> weighted, Planes<T> target, const Stream& stream) {
    mapPixels<kWeightedChannels<kChannels>, kChannels>(
        "divide by alpha", weighted, target, stream,
        [] __device__(const float* pixel, T* out) { unweighPixel<kChannels>(pixel, out); });
}

}  // namespace

void weigh(ConstView source, View weighted, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        withChannelCount(source.format.channels,
                         [&](auto channels) { weighPlanes<T, channels()>(source, weighted, stream); });
    });
}

void unweigh(ConstView weighted, View target, const Stream& stream) {
    withSampleType(target.format.sample, [&]<class T>(T) {
        withChannelCount(target.format.channels,
                         [&](auto channels) { unweighPlanes<T, channels()>(weighted, target, stream); });
    });
}

void replaceNonFinite(ConstView source, View target, float replacement, const Stream& stream) {
    mapSamples<float, float>("replace non-finite samples", source, target, stream,
                             [=] __device__(float sample) { return isFinite(sample) ? sample : replacement; });
}

void restoreNonFinite(ConstView source, View target, const Stream& stream) {
    const Planes<const float> from = source;
    const Planes<float> to = target;
    forEachPack<1>("restore non-finite samples", {to.width, to.height}, stream, [=] __device__(int, int x, int y) {
        const int sourceX = nearestIndex(x, to.width, from.width);
        const int sourceY = nearestIndex(y, to.height, from.height);
        for (int plane = 0; plane < from.count; ++plane) {
            const float sample = from.row(plane, sourceY)[sourceX];
            if (!isFinite(sample)) to.row(matchingChannel(plane, from.count, to.count), y)[x] = sample;
        }
    });
}

}  // namespace warplight::gpu
