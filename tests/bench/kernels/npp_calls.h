#pragma once

// NPP spells the pixel type in each function's name, so only a macro can choose it. `on` is an Operands.

#include <nppi.h>

#include "tests/bench/kernels/npp_routes.h"

// NOLINTBEGIN(bugprone-macro-parentheses)

#define NPP_OF_TYPE(on, name, type, ...)                                 \
    (on.channels == 1 ? name##_##type##_C1R_Ctx(__VA_ARGS__, on.context) \
                      : name##_##type##_C3R_Ctx(__VA_ARGS__, on.context))

#define NPP_INTEGER(on, name, ...)                                        \
    (on.sample == Sample::U8    ? NPP_OF_TYPE(on, name, 8u, __VA_ARGS__)  \
     : on.sample == Sample::U16 ? NPP_OF_TYPE(on, name, 16u, __VA_ARGS__) \
                                : NPP_NOT_IMPLEMENTED_ERROR)

#define NPP_ANY(on, name, ...) \
    (on.sample == Sample::F32 ? NPP_OF_TYPE(on, name, 32f, __VA_ARGS__) : NPP_INTEGER(on, name, __VA_ARGS__))

/// For integer samples, the functions that take float weights have a name of their own.
#define NPP_FLOAT_WEIGHTS(on, name, ...) \
    (on.sample == Sample::F32 ? NPP_OF_TYPE(on, name, 32f, __VA_ARGS__) : NPP_INTEGER(on, name##32f, __VA_ARGS__))

/// The leading arguments of a function that reads beyond the image, and of one that makes its own border.
#define UNBORDERED(on) on.source.origin, on.source.pitch, on.target.origin, on.target.pitch, on.target.size
#define BORDERED(on) \
    on.source.origin, on.source.pitch, on.source.size, NppiPoint{}, on.target.origin, on.target.pitch, on.target.size

// NOLINTEND(bugprone-macro-parentheses)

namespace warplight::bench {

using On = const Operands&;
using Routes = std::vector<Route>;

/// The only border that most of NPP's filters have.
constexpr NppiBorderType kBorder = NPP_BORDER_REPLICATE;

Routes gaussianRoutes(double sigma, int radius, const gpu::Stream& stream);
Routes boxRoutes(int radius, const Format& format, const gpu::Stream& stream);
Routes convolutionRoutes(const cv::Mat_<float>& weights, const gpu::Stream& stream);
Routes unsharpRoutes(float sigma, int radius, float amount, const gpu::Stream& stream);
Routes sobelRoutes(bool alongX);
Routes laplacianRoutes();
Routes medianRoutes(int radius, const gpu::Stream& stream);
Routes extremeRoutes(bool largest, int radius);
Routes bilateralRoutes(int radius, float space, float tone);

}  // namespace warplight::bench
