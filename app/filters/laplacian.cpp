#include "app/filters/border.h"
#include "app/filters/linear/convolution.h"
#include "app/filters/linear/response.h"

namespace warplight::filters {
namespace {

Convolution laplacianOf(const Values& values, const Shape& input) {
    const Matrix four{3, 3, {0, 1, 0, 1, -4, 1, 0, 1, 0}};
    const Matrix eight{3, 3, {1, 1, 1, 1, -8, 1, 1, 1, 1}};
    return {scaled(values.is("neighbours", "4") ? four : eight, values.number("gain")), signedZero(input),
            borderOf(values)};
}

}  // namespace

Filter laplacian() {
    return {
        .id = "laplacian",
        .title = "Laplacian",
        .family = Family::Convolution,
        .help = "Sums how far a pixel's neighbours lie above it. No difference is mid-grey, or 0 in float.",
        .parameters = {Choice{.key = "neighbours", .help = "8 counts the diagonal ones too", .options = {"4", "8"}},
                       gainParameter(1), borderParameter()},
        .reach = [](const Values&) { return 1; },
        .output = signedShape,
        .onCpu = Convolving<laplacianOf>::onCpu,
        .onGpu = Convolving<laplacianOf>::onGpu,
    };
}

}  // namespace warplight::filters
