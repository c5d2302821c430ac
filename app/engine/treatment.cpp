#include "app/engine/treatment.h"

#include "app/filters/border.h"

namespace warplight {

Treatment::Treatment(const Step& step, const Format& source, const Content& content) {
    const Filter& filter = *step.filter;
    const Shape output = outputShape(step, {source, content.levels});
    const Alpha alpha = filter.blurs != nullptr && filter.blurs(step.values) ? Alpha::Weight : filter.alpha;
    // Beyond a zero border an image with alpha is transparent, so even an opaque one fades there.
    const bool fades = alpha != Alpha::Keep && source.hasAlpha() && borderOf(step.values) == Border::Zero;

    format = output.format;
    result = {.levels = output.levels,
              .opaque = content.opaque && !fades && (content.finite || !source.hasAlpha()),
              .finite = content.finite || format.sample != Sample::F32};

    weigh = alpha == Alpha::Weight && (!content.opaque || !content.finite || fades);
    blacken = !weigh && !content.finite && filter.nonFinite == NonFinite::Black;
    setAlphaAside = !weigh && source.hasAlpha() && alpha != Alpha::Filter;
    restore = !result.finite && filter.nonFinite != NonFinite::Own;
}

}  // namespace warplight
