#pragma once

// What the declarations of the tone filters share.

#include "app/filters/filter.h"
#include "gpu/kernels/tone_math.h"

namespace warplight::filters {

inline Choice lumaOrEachChannel() {
    return {.key = "channels",
            .help = "In a colour image, luma changes only the brightness; each treats red, green and blue apart",
            .options = {"luma", "each"}};
}

inline Tones tonesOf(const Values& values) { return values.is("channels", "luma") ? Tones::Luma : Tones::EachChannel; }

inline Toggle clamping() {
    return {.key = "clamp",
            .help = "Stop at black and white; without it, 16-bit and float samples may go beyond them",
            .initial = true};
}

inline Beyond beyondOf(const Values& values) { return values.toggle("clamp") ? Beyond::Clamp : Beyond::Continue; }

/// One colour channel, and alpha if there was any.
inline Shape greyShape(const Shape& input, const Values&) {
    return {input.format.withChannels(input.format.hasAlpha() ? 2 : 1), input.levels};
}

}  // namespace warplight::filters
