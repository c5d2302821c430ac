#include "app/engine/run.h"
#include "app/engine/treatment.h"
#include "gpu/kernels/layout.h"
#include "gpu/kernels/transparency.h"

namespace warplight {

DeviceImage runOnGpu(const Step& step, const DeviceImage& source, const gpu::Stream& stream) {
    if (step.bypassed) return source;
    const Treatment treatment(step, source.format(), source.content);
    const gpu::Image result(treatment.format, stream);
    const gpu::View target = result.view();
    const auto filter = [&](gpu::ConstView from, gpu::View to) {
        step.filter->onGpu({from, to, step.values, source.content, stream});
    };

    gpu::Image input = source.pixels;
    if (treatment.blacken) {
        input = gpu::Image(source.format(), stream);
        gpu::replaceNonFinite(source.pixels.view(), input.view(), static_cast<float>(source.content.levels.black),
                              stream);
    }

    if (treatment.weigh) {
        const gpu::Image weighted(weightedFormat(input.format()), stream);
        const gpu::Image filtered(weightedFormat(target.format), stream);
        gpu::weigh(input.view(), weighted.view(), stream);
        filter(weighted.view(), filtered.view());
        gpu::unweigh(filtered.view(), target, stream);
    } else if (treatment.setAlphaAside) {
        filter(input.view().colour(), target.colour());
        if (source.content.opaque) {
            gpu::fill(target.alpha(), fullScale(target.format.sample), stream);
        } else {
            gpu::copy(input.view().alpha(), target.alpha(), stream);
        }
    } else {
        filter(input.view(), target);
    }

    if (treatment.restore) gpu::restoreNonFinite(source.pixels.view(), target, stream);
    return {result, treatment.result};
}

DeviceImage runOnGpu(const Recipe& recipe, DeviceImage source, const gpu::Stream& stream) {
    for (const Step& step : recipe) source = runOnGpu(step, source, stream);
    return source;
}

}  // namespace warplight
