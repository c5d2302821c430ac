#include "tests/bench/kernels/npp_routes.h"

#include <cuda_runtime_api.h>
#include <opencv2/imgproc.hpp>

#include "app/filters/linear/gaussian_taps.h"
#include "gpu/runtime/check.h"
#include "tests/bench/kernels/npp_calls.h"

namespace warplight::bench {
namespace {

bool isGrey8(const Format& format) { return format.channels == 1 && format.sample == Sample::U8; }

/// As far as our own taps reach. At 8 bits that leaves out those that round to zero.
int windowRadius(const Values& values, Sample sample) {
    if (values.has("radius")) return radiusOf(values);
    if (values.has("kernel")) return std::max(values.matrix("kernel").width, values.matrix("kernel").height) / 2;
    if (!values.has("sigma")) return 1;
    const double sigma = values.number("sigma");
    const bool inBytes = sample == Sample::U8 && sigma <= 10;
    return inBytes ? std::max(static_cast<int>(gaussianByteTaps(sigma).size()) / 2, 1) : gaussianRadius(sigma, sample);
}

OpenCvCall correlationWith(const cv::Matx33f& weights) {
    return [=](const cv::Mat& source, cv::Mat& target) { cv::filter2D(source, target, -1, weights); };
}

/// NPP has no scan of a histogram, so it gets the finished table for free.
Routes equalizeRoutes(const cv::Mat& source, const gpu::Stream& stream) {
    cv::Mat equalized;
    cv::equalizeHist(source, equalized);
    std::array<Npp8u, 256> table{};
    for (std::size_t index = 0; index < source.total(); ++index) table[source.data[index]] = equalized.data[index];

    std::size_t bytes = 0;
    nppiHistogramEvenGetBufferSize_8u_C1R_Ctx({source.cols, source.rows}, 257, &bytes, nppContext(stream));
    return {{"HistogramEven, LUTPalette",
             [scratch = gpu::Buffer(bytes, stream), counts = gpu::Buffer(256 * sizeof(int), stream),
              lookUp = gpu::bufferOf<Npp8u>(table, stream)](On on) {
                 const NppStatus status =
                     nppiHistogramEven_8u_C1R_Ctx(on.source.origin, on.source.pitch, on.source.size, counts.data<int>(),
                                                  257, 0, 256, scratch.data<Npp8u>(), on.context);
                 return status != NPP_SUCCESS
                            ? status
                            : nppiLUTPalette_8u_C1R_Ctx(UNBORDERED(on), lookUp.data<Npp8u>(), 8, on.context);
             }}};
}

NppStatus integrate(On on) {
    return nppiIntegral_8u32s_C1R_Ctx(on.source.origin, on.source.pitch, on.target.origin, on.target.pitch,
                                      on.source.size, 0, on.context);
}

NppStatus resize(On on, NppiInterpolationMode mode) {
    const auto whole = [](const Surface& surface) { return NppiRect{0, 0, surface.size.width, surface.size.height}; };
    return NPP_ANY(on, nppiResize, on.source.origin, on.source.pitch, on.source.size, whole(on.source),
                   on.target.origin, on.target.pitch, on.target.size, whole(on.target), mode);
}

NppStatus transposeAndMirror(On on) {
    const NppStatus status = NPP_ANY(on, nppiTranspose, on.source.origin, on.source.pitch, on.between.origin,
                                     on.between.pitch, on.source.size);
    if (status != NPP_SUCCESS) return status;
    return NPP_ANY(on, nppiMirror, on.between.origin, on.between.pitch, on.target.origin, on.target.pitch,
                   on.target.size, NPP_VERTICAL_AXIS);
}

NppStatus toGrey(On on) {
    if (on.channels != 3) return NPP_NOT_IMPLEMENTED_ERROR;
    return on.sample == Sample::U8    ? nppiRGBToGray_8u_C3C1R_Ctx(UNBORDERED(on), on.context)
           : on.sample == Sample::U16 ? nppiRGBToGray_16u_C3C1R_Ctx(UNBORDERED(on), on.context)
                                      : nppiRGBToGray_32f_C3C1R_Ctx(UNBORDERED(on), on.context);
}

Routes geometryRoutes(const Step& step, const Format& format) {
    const std::string_view id = step.filter->id;
    if (id == "resize") {
        const NppiInterpolationMode mode = step.values.is("method", "area")      ? NPPI_INTER_SUPER
                                           : step.values.is("method", "nearest") ? NPPI_INTER_NN
                                                                                 : NPPI_INTER_LANCZOS;
        return {{"Resize", [=](On on) { return resize(on, mode); }}};
    }
    if (id == "rotate") return {{"Transpose, Mirror", transposeAndMirror}};
    if (id == "grayscale") return {{"RGBToGray", toGrey}};
    if (id == "invert" && format.sample == Sample::U8)
        return {{"Not", [](On on) { return NPP_OF_TYPE(on, nppiNot, 8u, UNBORDERED(on)); }}};
    if (id == "crop")
        return {{"Copy", [x = step.values.integer("x"), y = step.values.integer("y")](Operands on) {
                     on.source.origin.bytes += y * on.source.pitch + x * on.channels * bytesOf(on.sample);
                     return NPP_ANY(on, nppiCopy, UNBORDERED(on));
                 }}};
    return {};
}

void addWindowRoutes(NppJob& job, const Step& step, const Format& format, const gpu::Stream& stream) {
    const std::string_view id = step.filter->id;
    const Values& values = step.values;
    const int radius = windowRadius(values, format.sample);
    if (radius > kNppMargin) return;
    job.radius = radius;
    if (id == "gaussian") job.routes = gaussianRoutes(values.number("sigma"), radius, stream);
    if (id == "box") job.routes = boxRoutes(radius, format, stream);
    if (id == "convolve") job.routes = convolutionRoutes(weightsOf(values.matrix("kernel")), stream);
    if (id == "unsharp") job.routes = unsharpRoutes(values.number("sigma"), radius, values.number("amount"), stream);
    if (id == "sobel") job.routes = sobelRoutes(values.is("direction", "x"));
    if (id == "median") job.routes = medianRoutes(radius, stream);
    if (id == "morphology" && (values.is("op", "dilate") || values.is("op", "erode")))
        job.routes = extremeRoutes(values.is("op", "dilate"), radius);
    if (id == "laplacian") {
        job.routes = laplacianRoutes();
        job.expected = correlationWith({-1, -1, -1, -1, 8, -1, -1, -1, -1});
    }
    if (id == "bilateral") {
        job.routes =
            bilateralRoutes(radius, values.number("sigma"), values.number("contrast") * fullScale(format.sample));
        job.allowedError = 8;  // Its window is square, and it weighs each channel by itself.
    }
}

}  // namespace

NppJob nppJob(const Step& step, Work work, const Image& source, const gpu::Stream& stream) {
    const Format format = source.format();
    if (work == Work::IntegralTable)
        return {.routes = {{"Integral, 32 bits", integrate}},
                .result = {format.width + 1, format.height + 1, 1, Sample::F32},
                .expected = [](const cv::Mat& in, cv::Mat& out) { cv::integral(in, out, CV_32S); },
                .radius = 0};

    NppJob job{.result = outputShape(step, {format, source.content.levels}).format,
               .expected = plainOpenCvCall(step, format)};
    if (!job.expected) return job;
    if (step.filter->family == Family::Geometry) {
        job.routes = geometryRoutes(step, format);
        // The libraries differ in taps and in where they sample, so only the coarse picture can agree.
        job.coarse = step.filter->id == "resize" && !step.values.is("method", "area");
        if (job.coarse) job.allowedError = 16;
    } else if (step.filter->family != Family::Histogram) {
        addWindowRoutes(job, step, format, stream);
    } else if (step.filter->id == "equalize" && isGrey8(format)) {
        job.routes = equalizeRoutes(source.pixels, stream);
    }
    return job;
}

NppStreamContext nppContext(const gpu::Stream& stream) {
    const gpu::Device& device = stream.device();
    const auto attribute = [&](cudaDeviceAttr which) {
        int value = 0;
        gpu::check(cudaDeviceGetAttribute(&value, which, device.index), "describing the device to NPP");
        return value;
    };
    return {.hStream = stream.handle(),
            .nCudaDeviceId = device.index,
            .nMultiProcessorCount = device.multiprocessors,
            .nMaxThreadsPerMultiProcessor = attribute(cudaDevAttrMaxThreadsPerMultiProcessor),
            .nMaxThreadsPerBlock = attribute(cudaDevAttrMaxThreadsPerBlock),
            .nSharedMemPerBlock = static_cast<std::size_t>(attribute(cudaDevAttrMaxSharedMemoryPerBlock)),
            .nCudaDevAttrComputeCapabilityMajor = device.computeCapability / 10,
            .nCudaDevAttrComputeCapabilityMinor = device.computeCapability % 10,
            .nStreamFlags = cudaStreamNonBlocking};
}

}  // namespace warplight::bench
