#pragma once

// A patch is the part of an image that a window shows, with at most one texel for each pixel of the screen. Its size
// follows the window and not the image, so no image is too large for a texture, and little has to be moved.

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "gpu/kernels/arithmetic.h"

namespace warplight {

/// Along one axis: the image is reduced to `reduced` texels, of which the patch has `count`, from `first` on.
struct PatchSpan {
    int reduced = 0;
    int first = 0;
    int count = 0;

    constexpr bool covers(const PatchSpan& other) const {
        return reduced == other.reduced && first <= other.first && first + count >= other.first + other.count;
    }
};

struct PatchArea {
    PatchSpan across;
    PatchSpan down;

    constexpr bool covers(const PatchArea& other) const {
        return across.covers(other.across) && down.covers(other.down);
    }
    constexpr bool isWhole() const { return across.count == across.reduced && down.count == down.reduced; }
};

/// Black is 0 and white is 1, without clipping. The colours are multiplied by alpha.
struct alignas(16) Texel {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 0;
};

/// Reads an image's pixels as texels, whether they are planar or interleaved. NaN and infinity are transparent.
struct TexelSource {
    const std::byte* data = nullptr;
    Format format;
    std::size_t pixelStride = 0;
    std::size_t rowStride = 0;
    std::size_t channelStride = 0;
    float black = 0;
    float perSample = 1;  ///< One over the span from black to white.

    template <class T>
    WARPLIGHT_PORTABLE Texel read(int x, int y) const {
        const std::byte* pixel = data + y * rowStride + x * pixelStride;
        const auto sample = [&](int channel) -> float {
            return *reinterpret_cast<const T*>(pixel + channel * channelStride);
        };
        const float alpha = format.hasAlpha() ? sample(format.channels - 1) / fullScale(kSampleOf<T>) : 1;
        const float scale = perSample * alpha;
        const float red = (sample(0) - black) * scale;
        const Texel texel = format.channels < 3
                                ? Texel{red, red, red, alpha}
                                : Texel{red, (sample(1) - black) * scale, (sample(2) - black) * scale, alpha};
        return kSampleOf<T> != Sample::F32 || isFinite(texel.red + texel.green + texel.blue) ? texel : Texel{};
    }

    WARPLIGHT_PORTABLE Texel at(int x, int y) const {
        if (format.sample == Sample::U8) return read<std::uint8_t>(x, y);
        return format.sample == Sample::U16 ? read<std::uint16_t>(x, y) : read<float>(x, y);
    }
};

/// The pixels that make one texel along one axis, under a bell that reaches to the neighbouring texels. A box would
/// let fine stripes beat against the screen's grid.
struct Bell {
    WARPLIGHT_PORTABLE Bell(const PatchSpan& span, int texel, int pixels) {
        const double step = static_cast<double>(pixels) / span.reduced;
        const double centre = (span.first + texel + 0.5) * step - 0.5;
        first = static_cast<int>(fmax(floor(centre - step) + 1, 0.));
        count = static_cast<int>(fmin(ceil(centre + step), static_cast<double>(pixels))) - first;
        peak = static_cast<float>(centre - first);
        perTap = static_cast<float>(1 / step);
    }

    /// Not normalized.
    WARPLIGHT_PORTABLE float weight(int tap) const {
        const float nearness = 1 - fabsf(tap - peak) * perTap;
        return nearness * nearness * (3 - 2 * nearness);
    }

    int first;
    int count;
    float peak;
    float perTap;
};

template <class T>
WARPLIGHT_PORTABLE Texel meanTexel(const TexelSource& source, const PatchArea& area, int x, int y) {
    const Bell across(area.across, x, source.format.width);
    const Bell down(area.down, y, source.format.height);
    Texel sum;
    float total = 0;
    for (int row = 0; row < down.count; ++row) {
        for (int column = 0; column < across.count; ++column) {
            const Texel texel = source.read<T>(across.first + column, down.first + row);
            const float weight = across.weight(column) * down.weight(row);
            sum = {sum.red + weight * texel.red, sum.green + weight * texel.green, sum.blue + weight * texel.blue,
                   sum.alpha + weight * texel.alpha};
            total += weight;
        }
    }
    return {sum.red / total, sum.green / total, sum.blue / total, sum.alpha / total};
}

/// The largest difference under the texel, not the mean, so that one wrong pixel shows at any zoom.
WARPLIGHT_PORTABLE Texel differenceTexel(const TexelSource& one, const TexelSource& other, const PatchArea& area, int x,
                                         int y) {
    const auto edge = [](const PatchSpan& span, int texel, std::int64_t pixels) {
        return static_cast<int>((span.first + texel) * pixels / span.reduced);
    };
    const int left = edge(area.across, x, one.format.width);
    const int right = edge(area.across, x + 1, one.format.width);
    const int bottom = edge(area.down, y + 1, one.format.height);
    Texel most{.alpha = 1};
    for (int row = edge(area.down, y, one.format.height); row < bottom; ++row) {
        for (int column = left; column < right; ++column) {
            const Texel a = one.at(column, row);
            const Texel b = other.at(column, row);
            const float inAlpha = fabsf(a.alpha - b.alpha);
            most.red = fmaxf(most.red, fmaxf(fabsf(a.red - b.red), inAlpha));
            most.green = fmaxf(most.green, fmaxf(fabsf(a.green - b.green), inAlpha));
            most.blue = fmaxf(most.blue, fmaxf(fabsf(a.blue - b.blue), inAlpha));
        }
    }
    return most;
}

}  // namespace warplight
