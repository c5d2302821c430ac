#include "app/filters/cpu/window_filters.h"

#include <mutex>

#include <opencv2/imgproc.hpp>

#include "app/filters/border.h"
#include "app/filters/cpu/window_sums.h"

namespace warplight::cpu {
namespace {

float findMagnitude(const cv::Mat& pixels, const Job& job) {
    float magnitude = 0;
    std::mutex mutex;
    forEachBand(formatOf(pixels), job, [&](cv::Range rows) {
        const auto most = static_cast<float>(cv::norm(pixels.rowRange(rows), cv::NORM_INF));
        const std::scoped_lock lock(mutex);
        magnitude = std::max(magnitude, most);
    });
    return magnitude;
}

template <class T>
void findTotals(const cv::Mat& pixels, ImageSurvey& survey, const Job& job) {
    const Format format = formatOf(pixels);
    const auto summand = Samples<T>::forSumsOf(format.pixels(), survey);
    std::mutex mutex;
    forEachBand(format, job, [&](cv::Range rows) {
        std::vector<std::uint64_t> columns(static_cast<std::size_t>(format.width) * format.channels);
        for (int y = rows.start; y < rows.end; ++y)
            std::transform(columns.begin(), columns.end(), pixels.ptr<T>(y), columns.begin(),
                           [summand](std::uint64_t sum, T sample) { return sum + summand(sample); });
        const std::scoped_lock lock(mutex);
        for (std::size_t i = 0; i < columns.size(); i += format.channels)
            for (int c = 0; c < format.channels; ++c) survey.totals[c] += columns[i + c];
    });
}

ImageSurvey surveyImage(const cv::Mat& pixels, bool withTotals, const Job& job) {
    const Sample sample = formatOf(pixels).sample;
    ImageSurvey survey;
    if (sample == Sample::F32) survey.magnitude = findMagnitude(pixels, {job.stop});
    if (withTotals) withSampleType(sample, [&]<class T>(T) { findTotals<T>(pixels, survey, {job.stop}); });
    return survey;
}

template <template <class> class Operation, class Settings>
void filter(const cv::Mat& source, cv::Mat& target, const Settings& settings, const Job& job, bool withTotals = false) {
    const ImageSurvey survey = surveyImage(source, withTotals, job);
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        WindowSums<Operation<T>>(source, source, settings, survey).writeTo(target, job);
    });
}

}  // namespace

void boxMean(const cv::Mat& source, cv::Mat& target, const SquareWindow& window, const Job& job) {
    // OpenCV is quicker, until the rows that each band has to read beyond its own begin to count.
    constexpr int kLargestForOpenCv = 32;
    if (window.radius > kLargestForOpenCv) return filter<BoxMean>(source, target, PlainWindow{window}, job);
    const auto blurBand = [&](cv::Range rows) {
        cv::blur(source.rowRange(rows), target.rowRange(rows), {window.side(), window.side()}, {-1, -1},
                 openCvBorder(window.border));
    };
    forEachBand(formatOf(source), job, blurBand, window.radius);
}

void localDeviation(const cv::Mat& source, cv::Mat& target, const AmplifiedWindow& settings, const Job& job) {
    filter<LocalDeviation>(source, target, settings, job);
}

void localThreshold(const cv::Mat& source, cv::Mat& target, const Thresholding& settings, const Job& job) {
    filter<LocalThreshold>(source, target, settings, job);
}

void flatten(const cv::Mat& source, cv::Mat& target, const Flattening& settings, const Job& job) {
    filter<Flatten>(source, target, settings, job, !settings.level);
}

void guidedFilter(const cv::Mat& source, cv::Mat& target, const Guiding& settings, const Job& job) {
    const ImageSurvey survey = surveyImage(source, false, job);
    withSampleType(formatOf(source).sample, [&]<class T>(T) {
        cv::Mat lines(source.size(), CV_8UC(source.channels() * static_cast<int>(sizeof(Line<T>))));
        WindowSums<FitLine<T>>(source, source, settings, survey).writeTo(lines, job.part(0, 2));
        WindowSums<ApplyLines<T>>(lines, source, settings, survey).writeTo(target, job.part(1, 2));
    });
}

}  // namespace warplight::cpu
