#include "tests/support/linear_reference.h"

#include <cmath>

namespace warplight::test {

int borderFlag(std::string_view border) {
    return border == "mirror" ? cv::BORDER_REFLECT_101 : border == "clamp" ? cv::BORDER_REPLICATE : cv::BORDER_CONSTANT;
}

cv::Mat correlated(const cv::Mat& pixels, const cv::Mat_<double>& kernel, std::string_view border) {
    cv::Mat doubles;
    pixels.convertTo(doubles, CV_64F);
    cv::Mat padded;
    cv::copyMakeBorder(doubles, padded, kernel.rows / 2, kernel.rows / 2, kernel.cols / 2, kernel.cols / 2,
                       borderFlag(border));
    cv::Mat sums = cv::Mat::zeros(doubles.size(), doubles.type());
    const int count = pixels.cols * pixels.channels();
    for (int y = 0; y < pixels.rows; ++y) {
        auto* out = sums.ptr<double>(y);
        for (int tap = 0; tap < kernel.rows * kernel.cols; ++tap) {
            const double weight = kernel(tap);
            const double* in = padded.ptr<double>(y + tap / kernel.cols, tap % kernel.cols);
            for (int x = 0; x < count; ++x) out[x] += weight * in[x];
        }
    }
    return sums;
}

cv::Mat gaussianBlurred(const cv::Mat& pixels, double sigma, std::string_view border) {
    const int radius = sigma <= 10 ? cvRound(8 * sigma + 1) / 2 : cvCeil(6 * sigma);
    cv::Mat_<double> taps(1, 2 * radius + 1);
    for (int x = -radius; x <= radius; ++x) taps(x + radius) = std::exp(-x * x / (2 * sigma * sigma));
    taps /= cv::sum(taps)[0];
    return correlated(correlated(pixels, taps, border), taps.t(), border);
}

Image roundedLike(const Image& like, const cv::Mat& doubles) {
    Image rounded{.content = like.content};
    doubles.convertTo(rounded.pixels, like.pixels.depth());
    return rounded;
}

std::vector<Format> opaquePixelTypes(cv::Size size) {
    const Format grey{size.width, size.height};
    return {grey, grey.withChannels(3), grey.with(Sample::U16), grey.with(Sample::F32)};
}

}  // namespace warplight::test
