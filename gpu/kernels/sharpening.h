#pragma once

#include "gpu/runtime/portable.h"

namespace warplight {

/// Turns a blur into an unsharp mask.
struct Sharpening {
    float amount = 0;
    float threshold = 0;  ///< In sample values. Taken off all detail, so that no seam shows where detail crosses it.

    WARPLIGHT_PORTABLE float operator()(float sample, float blurred) const {
        const float detail = sample - blurred;
#ifdef __CUDA_ARCH__
        // Not fused, because the CPU's product is not.
        return sample + __fmul_rn(amount, detail - fminf(fmaxf(detail, -threshold), threshold));
#else
        const float raised = detail > -threshold ? detail : -threshold;
        return sample + amount * (detail - (raised < threshold ? raised : threshold));
#endif
    }
};

}  // namespace warplight
