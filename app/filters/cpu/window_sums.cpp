#include "app/filters/cpu/window_sums.h"

#include <mutex>

#include <opencv2/core.hpp>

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

}  // namespace

ImageSurvey surveyImage(const cv::Mat& pixels, bool withTotals, const Job& job) {
    const Sample sample = formatOf(pixels).sample;
    ImageSurvey survey;
    if (sample == Sample::F32) survey.magnitude = findMagnitude(pixels, {job.stop});
    if (withTotals) withSampleType(sample, [&]<class T>(T) { findTotals<T>(pixels, survey, {job.stop}); });
    return survey;
}

}  // namespace warplight::cpu
