#include "tests/bench/kernels/opencv_calls.h"

#include <map>

#include <opencv2/imgproc.hpp>

namespace warplight::bench {
namespace {

using In = const cv::Mat&;
using Out = cv::Mat&;

int sideOf(const Values& values) { return 2 * radiusOf(values) + 1; }

OpenCvCall convolutionCall(std::string_view id, const Values& values) {
    if (id == "gaussian") return [=](In in, Out out) { cv::GaussianBlur(in, out, {}, values.number("sigma")); };
    if (id == "box") return [side = sideOf(values)](In in, Out out) { cv::blur(in, out, {side, side}); };
    if (id == "laplacian" && values.is("neighbours", "4")) return [](In in, Out out) { cv::Laplacian(in, out, -1); };
    if (id == "laplacian") return [](In in, Out out) { cv::Laplacian(in, out, -1, 3); };
    if (id == "sobel" && values.is("operator", "scharr")) return {};
    if (id == "sobel" && values.is("direction", "x")) return [](In in, Out out) { cv::Sobel(in, out, -1, 1, 0); };
    if (id == "sobel" && values.is("direction", "y")) return [](In in, Out out) { cv::Sobel(in, out, -1, 0, 1); };
    if (id == "convolve")
        return [weights = weightsOf(values.matrix("kernel"))](In in, Out out) { cv::filter2D(in, out, -1, weights); };
    if (id == "unsharp")
        return [=](In in, Out out) {
            cv::GaussianBlur(in, out, {}, values.number("sigma"));
            cv::addWeighted(in, 1 + values.number("amount"), out, -values.number("amount"), 0, out);
        };
    return {};
}

OpenCvCall histogramCall(std::string_view id, const Values& values, const Format& format) {
    if (format.channels != 1 || format.sample == Sample::F32) return {};
    if (id == "equalize" && format.sample == Sample::U8) return [](In in, Out out) { cv::equalizeHist(in, out); };
    if (id == "threshold")
        return
            [white = fullScale(format.sample)](In in, Out out) { cv::threshold(in, out, 0, white, cv::THRESH_OTSU); };
    if (id == "clahe")
        return [clip = values.number("clip"), tiles = values.grid("tiles")](In in, Out out) {
            cv::createCLAHE(clip, {tiles.columns, tiles.rows})->apply(in, out);
        };
    return {};
}

OpenCvCall rankCall(std::string_view id, const Values& values, const Format& format) {
    if (id == "median" && (format.sample == Sample::U8 || sideOf(values) <= 5))
        return [side = sideOf(values)](In in, Out out) { cv::medianBlur(in, out, side); };
    if (id == "bilateral" && format.sample != Sample::U16)
        return [=, tone = values.number("contrast") * fullScale(format.sample) * format.channels](In in, Out out) {
            cv::bilateralFilter(in, out, sideOf(values), tone, values.number("sigma"));
        };
    if (id != "morphology") return {};
    const std::map<std::string, int> operations = {{"erode", cv::MORPH_ERODE},
                                                   {"dilate", cv::MORPH_DILATE},
                                                   {"open", cv::MORPH_OPEN},
                                                   {"close", cv::MORPH_CLOSE},
                                                   {"top-hat", cv::MORPH_TOPHAT}};
    const auto operation = operations.find(std::get<std::string>(values["op"]));
    if (operation == operations.end()) return {};
    return [operation = operation->second, side = sideOf(values)](In in, Out out) {
        cv::morphologyEx(in, out, operation, cv::getStructuringElement(cv::MORPH_RECT, {side, side}));
    };
}

OpenCvCall geometryCall(const Step& step, const Format& format) {
    const std::string_view id = step.filter->id;
    const Values& values = step.values;
    const Format result = outputShape(step, {format, {0, fullScale(format.sample)}}).format;
    const cv::Size size(result.width, result.height);
    if (id == "resize")
        return [size, method = values.is("method", "area") ? cv::INTER_AREA
                               : values.is("method", "nearest")
                                   ? cv::INTER_NEAREST_EXACT
                                   : cv::INTER_LANCZOS4](In in, Out out) { cv::resize(in, out, size, 0, 0, method); };
    if (id == "crop")
        return [area = cv::Rect({values.integer("x"), values.integer("y")}, size)](In in, Out out) {
            in(area).copyTo(out);
        };
    if (id == "rotate" && values.is("angle", "90") && values.is("flip", "none"))
        return [](In in, Out out) { cv::rotate(in, out, cv::ROTATE_90_CLOCKWISE); };
    if (id == "grayscale" && format.channels == 3)
        return [](In in, Out out) { cv::cvtColor(in, out, cv::COLOR_RGB2GRAY); };
    if (id == "invert" && format.sample != Sample::F32) return [](In in, Out out) { cv::bitwise_not(in, out); };
    if (id == "depth" && result.sample != format.sample)
        return [type = allocatePixels(result.withSize(1, 1)).type(),
                scale = fullScale(result.sample) / fullScale(format.sample)](In in, Out out) {
            in.convertTo(out, type, scale);
        };
    return {};
}

}  // namespace

int radiusOf(const Values& values) {
    return values.is("radius", "auto") ? std::max(cvRound(1.5 * values.number("sigma")), 1) : values.integer("radius");
}

cv::Mat_<float> weightsOf(const Matrix& matrix) { return cv::Mat(matrix.weights).reshape(1, matrix.height); }

OpenCvCall plainOpenCvCall(const Step& step, const Format& format) {
    const Values& values = step.values;
    if (format.hasAlpha() || (values.has("border") && values["border"] != Step(*step.filter).values["border"]))
        return {};
    switch (step.filter->family) {
        case Family::Convolution:
        case Family::Integral:
            return convolutionCall(step.filter->id, values);
        case Family::Histogram:
            return histogramCall(step.filter->id, values, format);
        case Family::Rank:
            return rankCall(step.filter->id, values, format);
        case Family::Geometry:
            return geometryCall(step, format);
    }
    return {};
}

}  // namespace warplight::bench
