#include <algorithm>
#include <numeric>

#include "app/error.h"
#include "app/filters/border.h"
#include "app/filters/linear/convolution.h"
#include "app/filters/matrix_text.h"
#include "gpu/kernels/convolution.h"

namespace warplight::filters {
namespace {

double sumOf(const Matrix& matrix) { return std::reduce(matrix.weights.begin(), matrix.weights.end()); }

Matrix weightsOf(const Values& values) {
    const Matrix& matrix = values.matrix("kernel");
    return values.toggle("normalize") ? scaled(matrix, 1 / sumOf(matrix)) : matrix;
}

Convolution convolutionOf(const Values& values, const Shape& input) {
    return {weightsOf(values), values.number("bias") * input.levels.span(), borderOf(values)};
}

/// A weighted mean. The margin admits weights that were rounded to a few decimals.
bool isBlur(const Values& values) {
    const Matrix matrix = weightsOf(values);
    return std::ranges::min(matrix.weights) >= 0 && std::abs(sumOf(matrix) - 1) < 0.002 && values.number("bias") == 0;
}

void checkSum(const Values& values) {
    const Matrix& matrix = values.matrix("kernel");
    const auto [least, most] = std::ranges::minmax(matrix.weights);
    if (values.toggle("normalize") && std::abs(sumOf(matrix)) <= 1e-6 * std::max(-least, most))
        throw UsageError("convolve: the kernel sums to 0 and cannot be normalized; turn normalize off");
}

Matrix motion(int width, int height) {
    const int length = std::max(width, height);
    Matrix matrix{width, height, std::vector<double>(static_cast<std::size_t>(width) * height)};
    for (int i = 0; i < length; ++i) matrix.weights[i % height * width + i % width] = 1. / length;
    return matrix;
}

Kernel kernelParameter() {
    return {.key = "kernel",
            .help = "The weights, laid on the image as written",
            .named = {{"sharpen", parseMatrix("0 -1 0; -1 5 -1; 0 -1 0")},
                      {"emboss", parseMatrix("-2 -1 0; -1 1 1; 0 1 2")},
                      {"outline", parseMatrix("-1 -1 -1; -1 8 -1; -1 -1 -1")},
                      {"smooth", scaled(parseMatrix("1 2 1; 2 4 2; 1 2 1"), 1. / 16)},
                      {"motion", motion(15, 1)},
                      {"motion-vertical", motion(1, 15)},
                      {"motion-diagonal", motion(11, 11)}},
            .largestSide = gpu::kLargestKernelSide};
}

}  // namespace

Filter convolve() {
    return {
        .id = "convolve",
        .title = "Custom kernel",
        .family = Family::Convolution,
        .help = "Applies any matrix of weights. One that is a weighted mean counts as a blur, and weighs by alpha.",
        .parameters = {kernelParameter(), Toggle{.key = "normalize", .help = "Divide the weights by their sum"},
                       Number{.key = "bias",
                              .help = "Added to the result, as a share of black to white; 0.5 shows negative results",
                              .initial = 0,
                              .range = {-1, 1}},
                       borderParameter()},
        .reach = [](const Values& values) { return values.matrix("kernel").height / 2; },
        .check = checkSum,
        .blurs = isBlur,
        .onCpu = Convolving<convolutionOf>::onCpu,
        .onGpu = Convolving<convolutionOf>::onGpu,
    };
}

}  // namespace warplight::filters
