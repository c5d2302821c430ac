#include "gpu/kernels/layout.h"
#include "gpu/kernels/pointwise.cuh"

namespace warplight::gpu {
namespace {

// A thread owns one pack of each plane, which is kChannels packs of interleaved samples. It reorders them in
// registers, so every access is 16 bytes wide.
template <class T, int kChannels>
void splitPacks(Planes<const T> source, Planes<T> target, const Stream& stream) {
    constexpr int kCount = kPackSize<T>;
    forEachPack<kCount>("split into planes", {target.width, target.height}, stream, [=] __device__(int, int x, int y) {
        Pack<T> mixed[kChannels] = {};
#pragma unroll
        for (int part = 0; part < kChannels; ++part)
            if (const int at = x * kChannels + part * kCount; at < source.width) mixed[part] = source.load(0, at, y);
#pragma unroll
        for (int plane = 0; plane < kChannels; ++plane) {
            Pack<T> pack;
#pragma unroll
            for (int i = 0; i < kCount; ++i)
                pack[i] = mixed[(i * kChannels + plane) / kCount][(i * kChannels + plane) % kCount];
            target.store(plane, x, y, pack);
        }
    });
}

template <class T, int kChannels>
void interleavePacks(Planes<const T> source, Planes<T> target, const Stream& stream) {
    constexpr int kCount = kPackSize<T>;
    forEachPack<kCount>("interleave", {source.width, source.height}, stream, [=] __device__(int, int x, int y) {
        Pack<T> planes[kChannels];
#pragma unroll
        for (int plane = 0; plane < kChannels; ++plane) planes[plane] = source.load(plane, x, y);
#pragma unroll
        for (int part = 0; part < kChannels; ++part) {
            Pack<T> pack;
#pragma unroll
            for (int i = 0; i < kCount; ++i)
                pack[i] = planes[(part * kCount + i) % kChannels][(part * kCount + i) / kChannels];
            if (const int at = x * kChannels + part * kCount; at < target.width) target.store(0, at, y, pack);
        }
    });
}

template <class T>
void fillPacks(Planes<T> target, T value, const Stream& stream) {
    const Format format{target.width, target.height, target.count};
    forEachPack<kPackSize<T>>("fill", format, stream, [=] __device__(int plane, int x, int y) {
        Pack<T> pack;
        for (T& sample : pack.samples) sample = value;
        target.store(plane, x, y, pack);
    });
}

}  // namespace

void splitIntoPlanes(ConstView interleavedSource, View target, const Stream& stream) {
    withSampleType(target.format.sample, [&]<class T>(T) {
        withChannelCount(target.format.channels,
                         [&](auto channels) { splitPacks<T, channels()>(interleavedSource, target, stream); });
    });
}

void interleave(ConstView source, View interleavedTarget, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        withChannelCount(source.format.channels,
                         [&](auto channels) { interleavePacks<T, channels()>(source, interleavedTarget, stream); });
    });
}

void copy(ConstView source, View target, const Stream& stream) {
    Format bytes = source.format.with(Sample::U8);
    bytes.width *= bytesOf(source.format.sample);
    const Planes<const std::uint8_t> from = source;
    const Planes<std::uint8_t> to = target;
    forEachPack<kPackSize<std::uint8_t>>("copy", bytes, stream, [=] __device__(int plane, int x, int y) {
        to.store(plane, x, y, from.load(plane, x, y));
    });
}

void fill(View target, float value, const Stream& stream) {
    withSampleType(target.format.sample, [&]<class T>(T) { fillPacks<T>(target, toSample<T>(value), stream); });
}

}  // namespace warplight::gpu
