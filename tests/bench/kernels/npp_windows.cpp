// NPP's routes for filters that read a window around each pixel.

#include <algorithm>
#include <memory>

#include <opencv2/imgproc.hpp>

#include "tests/bench/kernels/npp_calls.h"

namespace warplight::bench {
namespace {

/// Beyond this radius, a route that visits the whole window has long lost to two passes, and takes seconds to time.
constexpr int kWidestDirect = 15;

using Pass = std::function<NppStatus(On)>;

/// `beyond` is how many rows above and below the image the second pass reads.
Route twoPasses(const std::string& name, int beyond, const Pass& rows, const Pass& columns) {
    return {name, [=](On on) {
                Operands first = on;
                first.target = on.between;
                for (Surface* surface : {&first.source, &first.target}) {
                    surface->origin.bytes -= beyond * surface->pitch;
                    surface->size.height += 2 * beyond;
                }
                Operands second = on;
                second.source = on.between;
                const NppStatus status = rows(first);
                return status == NPP_SUCCESS ? columns(second) : status;
            }};
}

template <class T>
gpu::Buffer onDevice(const cv::Mat_<T>& weights, const gpu::Stream& stream) {
    return gpu::bufferOf(std::span(weights[0], weights.total()), stream);
}

Routes separableRoutes(const cv::Mat_<float>& weights, int divisor, const gpu::Stream& stream) {
    const int taps = static_cast<int>(weights.total());
    const int radius = taps / 2;
    const cv::Mat_<int> rounded = cv::Mat(weights * divisor);
    const int sum = static_cast<int>(cv::sum(rounded)[0]);
    const gpu::Buffer real = onDevice(weights, stream);
    const gpu::Buffer whole = onDevice(rounded, stream);
    return {
        twoPasses(
            "FilterRow32f, FilterColumn32f", radius,
            [=](On on) {
                return NPP_FLOAT_WEIGHTS(on, nppiFilterRow, UNBORDERED(on), real.data<float>(), taps, radius);
            },
            [=](On on) {
                return NPP_FLOAT_WEIGHTS(on, nppiFilterColumn, UNBORDERED(on), real.data<float>(), taps, radius);
            }),
        twoPasses(
            "FilterRowBorder32f, FilterColumnBorder32f", 0,
            [=](On on) {
                return NPP_FLOAT_WEIGHTS(on, nppiFilterRowBorder, BORDERED(on), real.data<float>(), taps, radius,
                                         kBorder);
            },
            [=](On on) {
                return NPP_FLOAT_WEIGHTS(on, nppiFilterColumnBorder, BORDERED(on), real.data<float>(), taps, radius,
                                         kBorder);
            }),
        twoPasses(
            "FilterRow, FilterColumn", radius,
            [=](On on) { return NPP_INTEGER(on, nppiFilterRow, UNBORDERED(on), whole.data<int>(), taps, radius, sum); },
            [=](On on) {
                return NPP_INTEGER(on, nppiFilterColumn, UNBORDERED(on), whole.data<int>(), taps, radius, sum);
            }),
        twoPasses(
            "FilterRowBorder, FilterColumnBorder", 0,
            [=](On on) {
                return NPP_INTEGER(on, nppiFilterRowBorder, BORDERED(on), whole.data<int>(), taps, radius, sum,
                                   kBorder);
            },
            [=](On on) {
                return NPP_INTEGER(on, nppiFilterColumnBorder, BORDERED(on), whole.data<int>(), taps, radius, sum,
                                   kBorder);
            }),
    };
}

/// Routes for a square window, from `pass`, which takes any rectangle and whether to make a border.
Routes rectangleRoutes(const std::string& name, int radius, NppStatus (*pass)(On, NppiSize, NppiPoint, bool)) {
    const int side = 2 * radius + 1;
    Routes routes;
    for (const bool bordered : {false, true}) {
        const std::string function = bordered ? name + "Border" : name;
        routes.push_back(twoPasses(
            function + ", rows then columns", bordered ? 0 : radius,
            [=](On on) { return pass(on, {side, 1}, {radius, 0}, bordered); },
            [=](On on) { return pass(on, {1, side}, {0, radius}, bordered); }));
        if (radius <= kWidestDirect)
            routes.push_back({function, [=](On on) { return pass(on, {side, side}, {radius, radius}, bordered); }});
    }
    return routes;
}

NppStatus boxPass(On on, NppiSize window, NppiPoint anchor, bool bordered) {
    return bordered ? NPP_ANY(on, nppiFilterBoxBorder, BORDERED(on), window, anchor, kBorder)
                    : NPP_ANY(on, nppiFilterBox, UNBORDERED(on), window, anchor);
}

NppStatus maximumPass(On on, NppiSize window, NppiPoint anchor, bool bordered) {
    return bordered ? NPP_ANY(on, nppiFilterMaxBorder, BORDERED(on), window, anchor, kBorder)
                    : NPP_ANY(on, nppiFilterMax, UNBORDERED(on), window, anchor);
}

NppStatus minimumPass(On on, NppiSize window, NppiPoint anchor, bool bordered) {
    return bordered ? NPP_ANY(on, nppiFilterMinBorder, BORDERED(on), window, anchor, kBorder)
                    : NPP_ANY(on, nppiFilterMin, UNBORDERED(on), window, anchor);
}

void append(Routes& routes, const Routes& more) { routes.insert(routes.end(), more.begin(), more.end()); }

/// Scratch memory whose size only a call with the operands tells. It grows during the warm-up, which is not timed.
class Scratch {
public:
    explicit Scratch(gpu::Stream stream) : stream_(std::move(stream)) {}

    Npp8u* atLeast(std::size_t bytes) const {
        if (buffer_->bytes() <= bytes) *buffer_ = gpu::Buffer(bytes + 1, stream_);
        return buffer_->data<Npp8u>();
    }

private:
    gpu::Stream stream_;
    std::shared_ptr<gpu::Buffer> buffer_ = std::make_shared<gpu::Buffer>();
};

}  // namespace

Routes gaussianRoutes(double sigma, int radius, const gpu::Stream& stream) {
    const int taps = 2 * radius + 1;
    const cv::Mat_<float> weights = cv::getGaussianKernel(taps, sigma, CV_32F);
    const gpu::Buffer real = onDevice(weights, stream);
    Routes routes = separableRoutes(weights, 4096, stream);
    if (radius > kWidestDirect) return routes;
    append(routes,
           {{"FilterGaussAdvanced",
             [=](On on) { return NPP_ANY(on, nppiFilterGaussAdvanced, UNBORDERED(on), taps, real.data<float>()); }},
            {"FilterGaussAdvancedBorder", [=](On on) {
                 return NPP_ANY(on, nppiFilterGaussAdvancedBorder, BORDERED(on), taps, real.data<float>(), kBorder);
             }}});

    // These have weights of their own, but as many.
    constexpr std::array kMasks = {NPP_MASK_SIZE_3_X_3,  NPP_MASK_SIZE_5_X_5,   NPP_MASK_SIZE_7_X_7,
                                   NPP_MASK_SIZE_9_X_9,  NPP_MASK_SIZE_11_X_11, NPP_MASK_SIZE_13_X_13,
                                   NPP_MASK_SIZE_15_X_15};
    if (radius < 1 || radius > std::ssize(kMasks)) return routes;
    const NppiMaskSize mask = kMasks[radius - 1];
    append(routes, {{"FilterGauss", [=](On on) { return NPP_ANY(on, nppiFilterGauss, UNBORDERED(on), mask); }, true},
                    {"FilterGaussBorder",
                     [=](On on) { return NPP_ANY(on, nppiFilterGaussBorder, BORDERED(on), mask, kBorder); }, true}});
    return routes;
}

Routes boxRoutes(int radius, const Format& format, const gpu::Stream& stream) {
    const int side = 2 * radius + 1;
    Routes routes = rectangleRoutes("FilterBox", radius, boxPass);
    append(routes, separableRoutes(cv::Mat_<float>(side, 1, 1.F / side), side, stream));

    int bytes = 0;
    nppiFilterBoxBorderAdvancedGetDeviceBufferSize({format.width, format.height}, format.channels, &bytes);
    const gpu::Buffer scratch(std::max(bytes, 1), stream);
    routes.push_back({"FilterBoxBorderAdvanced", [=](On on) {
                          return NPP_ANY(on, nppiFilterBoxBorderAdvanced, BORDERED(on), {side, side}, {radius, radius},
                                         kBorder, scratch.data<Npp8u>());
                      }});
    return routes;
}

Routes convolutionRoutes(const cv::Mat_<float>& weights, const gpu::Stream& stream) {
    if (weights.rows > 2 * kWidestDirect + 1) return {};
    cv::Mat_<float> reversed;
    cv::flip(weights, reversed, -1);
    const gpu::Buffer real = onDevice(reversed, stream);
    const NppiSize window{weights.cols, weights.rows};
    const NppiPoint anchor{weights.cols / 2, weights.rows / 2};
    return {
        {"Filter32f",
         [=](On on) { return NPP_FLOAT_WEIGHTS(on, nppiFilter, UNBORDERED(on), real.data<float>(), window, anchor); }},
        {"FilterBorder32f", [=](On on) {
             return NPP_FLOAT_WEIGHTS(on, nppiFilterBorder, BORDERED(on), real.data<float>(), window, anchor, kBorder);
         }}};
}

Routes unsharpRoutes(float sigma, int radius, float amount, const gpu::Stream& stream) {
    int bytes = 0;
    nppiFilterUnsharpGetBufferSize_32f_C3R(radius, sigma, &bytes);
    const gpu::Buffer scratch(std::max(bytes, 1), stream);
    return {{"FilterUnsharpBorder", [=](On on) {
                 return NPP_ANY(on, nppiFilterUnsharpBorder, on.source.origin, on.source.pitch, {}, on.target.origin,
                                on.target.pitch, on.target.size, radius, sigma, amount, 0, kBorder,
                                scratch.data<Npp8u>());
             }}};
}

#define NPP_8U_OR_FLOAT(on, name, ...)                                      \
    ((on).sample == Sample::U8    ? NPP_OF_TYPE(on, name, 8u, __VA_ARGS__)  \
     : (on).sample == Sample::F32 ? NPP_OF_TYPE(on, name, 32f, __VA_ARGS__) \
                                  : NPP_NOT_IMPLEMENTED_ERROR)

// NPP names a Sobel filter after the edges that it finds.
Routes sobelRoutes(bool alongX) {
    if (alongX)
        return {{"FilterSobelVert", [](On on) { return NPP_8U_OR_FLOAT(on, nppiFilterSobelVert, UNBORDERED(on)); }},
                {"FilterSobelVertBorder",
                 [](On on) { return NPP_8U_OR_FLOAT(on, nppiFilterSobelVertBorder, BORDERED(on), kBorder); }}};
    return {{"FilterSobelHoriz", [](On on) { return NPP_8U_OR_FLOAT(on, nppiFilterSobelHoriz, UNBORDERED(on)); }},
            {"FilterSobelHorizBorder",
             [](On on) { return NPP_8U_OR_FLOAT(on, nppiFilterSobelHorizBorder, BORDERED(on), kBorder); }}};
}

Routes laplacianRoutes() {
    constexpr NppiMaskSize kMask = NPP_MASK_SIZE_3_X_3;
    return {{"FilterLaplace", [](On on) { return NPP_8U_OR_FLOAT(on, nppiFilterLaplace, UNBORDERED(on), kMask); }},
            {"FilterLaplaceBorder",
             [](On on) { return NPP_8U_OR_FLOAT(on, nppiFilterLaplaceBorder, BORDERED(on), kMask, kBorder); }}};
}

Routes medianRoutes(int radius, const gpu::Stream& stream) {
    if (radius > 7) return {};  // One call takes a large part of a second.
    const NppiSize window{2 * radius + 1, 2 * radius + 1};
    const NppiPoint anchor{radius, radius};
    const Scratch scratch(stream);
    Routes routes = {{"FilterMedian",
                      [=](On on) {
                          Npp32u bytes = 0;
                          NPP_ANY(on, nppiFilterMedianGetBufferSize, on.target.size, window, &bytes);
                          return NPP_ANY(on, nppiFilterMedian, UNBORDERED(on), window, anchor, scratch.atLeast(bytes));
                      }},
                     {"FilterMedianBorder", [=](On on) {
                          Npp32u bytes = 0;
                          NPP_ANY(on, nppiFilterMedianBorderGetBufferSize, on.target.size, window, &bytes, kBorder);
                          return NPP_ANY(on, nppiFilterMedianBorder, BORDERED(on), window, anchor,
                                         scratch.atLeast(bytes), kBorder);
                      }}};
    if (radius > 5) routes.pop_back();  // It has lost since radius 3, and here it faults on large images.
    return routes;
}

Routes extremeRoutes(bool largest, int radius) {
    Routes routes =
        largest ? rectangleRoutes("FilterMax", radius, maximumPass) : rectangleRoutes("FilterMin", radius, minimumPass);
    if (radius == 1)
        routes.push_back({largest ? "Dilate3x3" : "Erode3x3", [=](On on) {
                              return largest ? NPP_ANY(on, nppiDilate3x3, UNBORDERED(on))
                                             : NPP_ANY(on, nppiErode3x3, UNBORDERED(on));
                          }});
    return routes;
}

Routes bilateralRoutes(int radius, float space, float tone) {
    if (radius > kWidestDirect) return {};
    return {{"FilterBilateralGaussBorder (square window; ours is round)", [=](On on) {
                 return NPP_ANY(on, nppiFilterBilateralGaussBorder, BORDERED(on), radius, 1, tone * tone, space * space,
                                kBorder);
             }}};
}

}  // namespace warplight::bench
