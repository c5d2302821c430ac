#include <vector>

#include <cub/block/block_reduce.cuh>

#include "gpu/kernels/separable.h"
#include "gpu/kernels/small_box.h"
#include "gpu/kernels/window_filters.h"
#include "gpu/kernels/window_sums.cuh"

namespace warplight::gpu {
namespace {

constexpr int kSurveyThreads = 256;

/// Calls `visit` with this thread's share of the samples in the block's plane.
template <class T>
__device__ void forEachSample(const Planes<const T>& source, const auto& visit) {
    const unsigned packsPerRow = divideUp(source.width, kPackSize<T>);
    const unsigned packs = packsPerRow * source.height;
#pragma unroll 4
    for (unsigned index = blockIdx.x * kSurveyThreads + threadIdx.x; index < packs;
         index += gridDim.x * kSurveyThreads) {
        const int x = static_cast<int>(index % packsPerRow) * kPackSize<T>;
        const Pack<T> pack = source.load(static_cast<int>(blockIdx.y), x, static_cast<int>(index / packsPerRow));
#pragma unroll
        for (int i = 0; i < kPackSize<T>; ++i) visit(x + i < source.width ? pack[i] : T{0});
    }
}

__global__ __launch_bounds__(kSurveyThreads) void findMagnitude(const Planes<const float> source, ImageSurvey* survey) {
    using Reduce = cub::BlockReduce<float, kSurveyThreads>;
    __shared__ Reduce::TempStorage storage;
    float most = 0;
    forEachSample(source, [&](float sample) { most = fmaxf(most, fabsf(sample)); });
    most = Reduce(storage).Reduce(most, [](float a, float b) { return fmaxf(a, b); });
    // Positive floats are in the order of their bits.
    if (threadIdx.x == 0) atomicMax(reinterpret_cast<unsigned*>(&survey->magnitude), __float_as_uint(most));
}

template <class T>
__global__ __launch_bounds__(kSurveyThreads) void findTotals(const Planes<const T> source, ImageSurvey* survey) {
    using Total = unsigned long long;
    using Reduce = cub::BlockReduce<Total, kSurveyThreads>;
    __shared__ typename Reduce::TempStorage storage;
    const auto summand =
        Samples<T>::forSumsOf(static_cast<std::size_t>(source.width) * source.height, {survey->magnitude});
    Total total = 0;
    forEachSample(source, [&](T sample) { total += summand(sample); });
    total = Reduce(storage).Sum(total);
    if (threadIdx.x == 0) atomicAdd(reinterpret_cast<Total*>(&survey->totals[blockIdx.y]), total);
}

/// An ImageSurvey, or nothing where it would be all zeros.
template <class T>
Buffer surveyImage(ConstView source, bool withTotals, const Stream& stream) {
    constexpr int kBlocksPerMultiprocessor = 8;
    if (!std::is_floating_point_v<T> && !withTotals) return {};
    const Buffer survey = zeroedBuffer(sizeof(ImageSurvey), stream);
    const std::size_t blocks = std::min<std::size_t>(divideUp(source.format.pixels(), kSurveyThreads * kPackSize<T>),
                                                     kBlocksPerMultiprocessor * stream.device().multiprocessors);
    const LaunchShape shape{dim3(blocks, source.format.channels), kSurveyThreads};
    if constexpr (std::is_floating_point_v<T>)
        launch("window sums: find magnitude", findMagnitude, shape, stream, source, survey.data<ImageSurvey>());
    if (withTotals)
        launch("window sums: find totals", findTotals<T>, shape, stream, source, survey.data<ImageSurvey>());
    return survey;
}

/// A byte's square, with the byte above it.
struct SquaresAndBytes {
    using Column = std::uint64_t;
    using Sum = std::uint64_t;
    static constexpr unsigned kSquareBits = 36;
    static constexpr int kLargestRadius = 511;

    __device__ Column operator()(std::uint8_t sample) const {
        return Column{sample} * sample + (Column{sample} << kSquareBits);
    }
};

/// An operation on the moments of bytes, with both in one sum. That halves the scans and the barriers.
template <class Operation>
struct InOneSum : SumsOf<std::uint8_t, SquaresAndBytes> {
    using Settings = Operation::Settings;
    using Centre = std::uint8_t;
    using Out = Operation::Out;

    Operation operation;

    __device__ InOneSum(const Settings& settings, const ImageSurvey& survey) : operation(settings, survey) {}

    __device__ Out operator()(Centre centre, int channel, std::uint64_t both) const {
        constexpr unsigned kBits = SquaresAndBytes::kSquareBits;
        return operation(centre, channel, both >> kBits, both % (std::uint64_t{1} << kBits));
    }
};

template <class Operation>
void sumWindowsOf(const char* name, ConstView source, View target, const typename Operation::Settings& settings,
                  const Buffer& survey, const Stream& stream) {
    if constexpr (std::is_base_of_v<MomentsOf<std::uint8_t>, Operation>) {
        if (settings.window.radius <= SquaresAndBytes::kLargestRadius)
            return sumWindowsOf<InOneSum<Operation>>(name, source, target, settings, survey, stream);
    }
    sumWindows<Operation>(name, {source, source, target, settings, survey.data<ImageSurvey>()}, stream);
}

template <template <class> class Operation, class Settings>
void filter(const char* name, ConstView source, View target, const Settings& settings, const Stream& stream,
            bool withTotals = false) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        const Buffer survey = surveyImage<T>(source, withTotals, stream);
        sumWindowsOf<Operation<T>>(name, source, target, settings, survey, stream);
    });
}

}  // namespace

void boxMean(ConstView source, View target, const SquareWindow& window, const Stream& stream) {
    constexpr int kLargestConvolvedRadius = 12;
    const bool bytes = source.format.sample == Sample::U8;
    if (bytes && window.radius <= kLargestSmallBoxRadius) {
        smallBoxMean(source, target, window, stream);
    } else if (!bytes && window.radius <= kLargestConvolvedRadius) {
        const std::vector<float> taps(window.side(), 1 / static_cast<float>(window.side()));
        convolveSeparable(source, target, {taps, taps, 0, window.border}, stream);
    } else {
        filter<BoxMean>("box", source, target, PlainWindow{window}, stream);
    }
}

void localDeviation(ConstView source, View target, const AmplifiedWindow& settings, const Stream& stream) {
    filter<LocalDeviation>("deviation", source, target, settings, stream);
}

void localThreshold(ConstView source, View target, const Thresholding& settings, const Stream& stream) {
    filter<LocalThreshold>("local threshold", source, target, settings, stream);
}

void flatten(ConstView source, View target, const Flattening& settings, const Stream& stream) {
    filter<Flatten>("flatten", source, target, settings, stream, !settings.level);
}

void guidedFilter(ConstView source, View target, const Guiding& settings, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        const Format& format = source.format;
        const std::size_t pitch = roundUp(format.width * sizeof(Line<T>), kRowAlignment);
        const Buffer memory(pitch * format.height * format.channels, stream);
        const View lines{memory.data(), format, pitch, pitch * format.height};
        const Buffer survey = surveyImage<T>(source, false, stream);
        sumWindowsOf<FitLine<T>>("guided: fit lines", source, lines, settings, survey, stream);
        sumWindows<ApplyLines<T>>("guided: apply lines", {lines, source, target, settings, survey.data<ImageSurvey>()},
                                  stream);
    });
}

}  // namespace warplight::gpu
