#include "app/filters/linear/convolution.h"

#include <algorithm>
#include <cmath>

#include <opencv2/imgproc.hpp>

#include "app/filters/border.h"
#include "gpu/kernels/convolution.h"
#include "gpu/kernels/separable.h"

namespace warplight {
namespace {

/// A small matrix runs faster whole than as its factors, and on tensor cores so does a fairly large one.
bool runsWhole(const Matrix& matrix, Sample sample) {
    return (matrix.width == 3 && matrix.height == 3) || (sample == Sample::U8 && matrix.height <= 15);
}

/// Adds zeros at the right and the bottom until the anchor is the centre.
Matrix withOddSides(const Matrix& matrix) {
    Matrix odd{matrix.width | 1, matrix.height | 1};
    odd.weights.resize(static_cast<std::size_t>(odd.width) * odd.height);
    for (int y = 0; y < matrix.height; ++y)
        std::copy_n(&matrix.weights[y * matrix.width], matrix.width, &odd.weights[y * odd.width]);
    return odd;
}

}  // namespace

std::optional<Factors> factorize(const Matrix& matrix) {
    const auto pivot = std::ranges::max_element(matrix.weights, {}, [](double weight) { return std::abs(weight); });
    if (*pivot == 0) return {};
    const auto [pivotY, pivotX] = std::div(static_cast<int>(pivot - matrix.weights.begin()), matrix.width);

    double misfit = 0;
    Factors factors;
    for (int x = 0; x < matrix.width; ++x) factors.across.push_back(static_cast<float>(matrix.at(x, pivotY)));
    for (int y = 0; y < matrix.height; ++y) {
        const double share = matrix.at(pivotX, y) / *pivot;
        factors.down.push_back(static_cast<float>(share));
        for (int x = 0; x < matrix.width; ++x) misfit += std::abs(matrix.at(x, y) - share * matrix.at(x, pivotY));
    }
    constexpr double kUnnoticed = 1e-6;  // A fifteenth of a 16-bit level.
    if (misfit > kUnnoticed) return {};
    return factors;
}

Matrix scaled(Matrix matrix, double factor) {
    for (double& weight : matrix.weights) weight *= factor;
    return matrix;
}

void convolveOnCpu(const cv::Mat& source, cv::Mat& target, const Convolution& convolution) {
    const auto& [matrix, bias, border] = convolution;
    if (const std::optional<Factors> factors = factorize(matrix))
        return cv::sepFilter2D(source, target, -1, factors->across, factors->down, {-1, -1}, bias,
                               openCvBorder(border));
    cv::Mat weights;
    cv::Mat(matrix.weights).reshape(1, matrix.height).convertTo(weights, CV_32F);
    cv::filter2D(source, target, -1, weights, {-1, -1}, bias, openCvBorder(border));
}

void convolveOnGpu(gpu::ConstView source, gpu::View target, const Convolution& convolution, const gpu::Stream& stream) {
    const Matrix matrix = withOddSides(convolution.weights);
    const auto bias = static_cast<float>(convolution.bias);
    if (!runsWhole(matrix, source.format.sample))
        if (const std::optional<Factors> factors = factorize(matrix))
            return gpu::convolveSeparable(source, target, {factors->across, factors->down, bias, convolution.border},
                                          stream);
    gpu::convolve(source, target, {matrix.width, matrix.height, matrix.weights, bias, convolution.border}, stream);
}

}  // namespace warplight
