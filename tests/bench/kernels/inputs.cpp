#include "tests/bench/kernels/inputs.h"

#include <opencv2/core.hpp>

#include "app/engine/transfer.h"
#include "tests/support/images.h"
#include "tests/support/large_images.h"

namespace warplight::bench {
namespace {

std::string keyOf(const Case& benchmark) {
    return test::describe(benchmark.format) + ' ' + std::to_string(static_cast<int>(benchmark.picture));
}

/// The sides of the repeated picture are primes, so that no two tiles of a kernel see the same pixels.
Image draw(const Format& format, Picture picture) {
    const Format small = format.withSize(509, 383);
    const Image tile = picture == Picture::Photograph ? test::scene(small)
                       : picture == Picture::Noise    ? test::noise(small)
                                                      : test::flat(small, 0.6 * fullScale(format.sample));
    return test::tiled(tile, format.width, format.height);
}

}  // namespace

const Image& Inputs::onHost(const Case& benchmark) {
    const auto [entry, isNew] = host_.try_emplace(keyOf(benchmark));
    if (isNew) entry->second = draw(benchmark.format, benchmark.picture);
    return entry->second;
}

const DeviceImage& Inputs::onDevice(const Case& benchmark, const gpu::Stream& stream, int margin) {
    const auto [entry, isNew] = device_.try_emplace(keyOf(benchmark) + ' ' + std::to_string(margin));
    if (isNew) {
        const Image& image = onHost(benchmark);
        cv::Mat widened;
        if (margin > 0) cv::copyMakeBorder(image.pixels, widened, margin, margin, margin, margin, cv::BORDER_DEFAULT);
        entry->second = upload({margin > 0 ? widened : image.pixels, image.content}, stream);
    }
    return entry->second;
}

}  // namespace warplight::bench
