#include "app/filters/cpu/curves.h"

#include <algorithm>

#include "app/image/image.h"

namespace warplight::cpu {
namespace {

template <class In, class Out, class Curve>
void mapThrough(const cv::Mat& source, cv::Mat& target, const Curve& curve) {
    const int samples = source.cols * source.channels();
    for (int y = 0; y < source.rows; ++y)
        std::transform(source.ptr<In>(y), source.ptr<In>(y) + samples, target.ptr<Out>(y),
                       [curve](In sample) { return toSample<Out>(curve(sample)); });
}

}  // namespace

void applyCurve(const cv::Mat& source, cv::Mat& target, const Ramp& ramp) {
    withSampleType(formatOf(source).sample, [&]<class In>(In) {
        withSampleType(formatOf(target).sample, [&]<class Out>(Out) { mapThrough<In, Out>(source, target, ramp); });
    });
}

}  // namespace warplight::cpu
