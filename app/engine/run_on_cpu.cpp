#include <algorithm>

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/treatment.h"
#include "app/image/transparency.h"
#include "gpu/kernels/transparency.h"

namespace warplight {
namespace {

void treatAndFilter(const Filter& filter, const Treatment& treatment, const CpuCall& call) {
    const auto filtered = [&](const cv::Mat& source, const Format& format) {
        cv::Mat target = allocatePixels(format);
        filter.onCpu({source, target, call.values, call.content, call.job});
        return target;
    };
    const Format format = formatOf(call.target);
    const cv::Mat input =
        treatment.blacken ? replaceNonFinite(call.source, static_cast<float>(call.content.levels.black)) : call.source;

    if (treatment.weigh) {
        unweigh(filtered(weigh(input), weightedFormat(format)), call.target);
    } else if (treatment.setAlphaAside) {
        const cv::Mat colour = filtered(withoutAlpha(input), format.withChannels(format.colourChannels()));
        addAlpha(colour, call.content.opaque ? cv::Mat() : input, call.target);
    } else {
        filter.onCpu({input, call.target, call.values, call.content, call.job});
    }

    if (treatment.restore) restoreNonFinite(call.source, call.target);
}

/// Unlike a sub-matrix, this has no parent that OpenCV would read beyond its edge, on another code path.
cv::Mat isolatedRows(const cv::Mat& pixels, cv::Range rows) {
    return {rows.size(), pixels.cols, pixels.type(), pixels.data + rows.start * pixels.step, pixels.step};
}

}  // namespace

Image runOnCpu(const Step& step, const Image& source, const Job& job) {
    if (step.bypassed) return source;
    job.throwIfStopped();
    const Filter& filter = *step.filter;
    const Treatment treatment(step, source.format(), source.content);
    cv::Mat result = allocatePixels(treatment.format);
    const int height = source.pixels.rows;

    const int halo = filter.reach == nullptr ? kWholeImage : filter.reach(step.values);
    if (halo == kWholeImage) {
        treatAndFilter(filter, treatment,
                       {isolatedRows(source.pixels, {0, height}), result, step.values, source.content, job});
        return {result, treatment.result};
    }

    const auto filterBand = [&](cv::Range rows) {
        const cv::Range read(std::max(rows.start - halo, 0), std::min(rows.end + halo, height));
        const bool direct = read == rows;
        cv::Mat band =
            direct ? isolatedRows(result, rows) : allocatePixels(treatment.format.withSize(result.cols, read.size()));
        treatAndFilter(filter, treatment,
                       {isolatedRows(source.pixels, read), band, step.values, source.content, {job.stop}});
        if (!direct) band.rowRange(rows - read.start).copyTo(result.rowRange(rows));
    };
    forEachBand(source.format(), job, filterBand, halo);
    return {result, treatment.result};
}

Image runOnCpu(const Recipe& recipe, Image source, const Job& job) {
    const int steps = static_cast<int>(recipe.size());
    for (int index = 0; index < steps; ++index) source = runOnCpu(recipe[index], source, job.part(index, steps));
    return source;
}

}  // namespace warplight
