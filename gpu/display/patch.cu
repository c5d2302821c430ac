#include "gpu/display/patch.h"
#include "gpu/kernels/pointwise.cuh"

namespace warplight::gpu {
namespace {

// A thread owns one texel. Neighbouring threads read neighbouring pixels, so their overlapping bells meet in L1.
template <class MakeTexel>
Buffer makePatch(const char* name, const PatchArea& area, const Stream& stream, MakeTexel makeTexel) {
    const Format size{area.across.count, area.down.count};
    Buffer patch(size.pixels() * sizeof(Texel), stream);
    auto* const texels = patch.data<Texel>();
    forEachPack<1>(name, size, stream,
                   [=] __device__(int, int x, int y) { texels[y * size.width + x] = makeTexel(x, y); });
    return patch;
}

template <class T>
struct Mean {
    TexelSource source;
    PatchArea area;

    __device__ Texel operator()(int x, int y) const { return meanTexel<T>(source, area, x, y); }
};

struct LargestDifference {
    TexelSource one;
    TexelSource other;
    PatchArea area;

    __device__ Texel operator()(int x, int y) const { return differenceTexel(one, other, area, x, y); }
};

}  // namespace

TexelSource texelSource(ConstView image, const Levels& levels) {
    return {.data = image.data,
            .format = image.format,
            .pixelStride = static_cast<std::size_t>(bytesOf(image.format.sample)),
            .rowStride = image.pitch,
            .channelStride = image.planeStride,
            .black = static_cast<float>(levels.black),
            .perSample = static_cast<float>(1 / levels.span())};
}

Buffer meanPatch(const TexelSource& source, const PatchArea& area, const Stream& stream) {
    return withSampleType(source.format.sample,
                          [&]<class T>(T) { return makePatch("display patch", area, stream, Mean<T>{source, area}); });
}

Buffer differencePatch(const TexelSource& one, const TexelSource& other, const PatchArea& area, const Stream& stream) {
    return makePatch("difference patch", area, stream, LargestDifference{one, other, area});
}

}  // namespace warplight::gpu
