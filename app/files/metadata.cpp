#include "app/files/metadata.h"

#include <algorithm>
#include <cmath>

#include "app/files/bytes.h"
#include "app/files/tags/description.h"
#include "app/files/tags/exif.h"
#include "app/files/tags/iptc.h"
#include "app/files/tags/xmp.h"

namespace warplight {
namespace {

constexpr double kInchesPerMetre = 1 / 0.0254;

void dropUnsuitableProfile(Metadata& metadata, const Format& format) {
    constexpr std::size_t kColourSpaceOffset = 16;
    const bool grey = format.colourChannels() == 1;
    if (metadata.icc.isEmpty() || hasAt(metadata.icc, kColourSpaceOffset, grey ? "GRAY" : "RGB ")) return;
    metadata.icc.clear();
    metadata.leftOut.emplace_back(grey ? "the colour profile (it is not for grey pixels)"
                                       : "the colour profile (it is not for RGB pixels)");
}

Tones tonesAfter(const Recipe& recipe) {
    Tones tones = Tones::Kept;
    for (const Step& step : recipe) {
        if (step.bypassed) continue;
        if (step.filter->id == "depth") return Tones::Converted;
        if (step.filter->family != Family::Geometry || step.filter->id == "invert") tones = Tones::Filtered;
    }
    return tones;
}

}  // namespace

std::optional<Resolution> resolutionPerMetre(double x, double y) {
    if (x <= 0 || y <= 0) return {};
    const Resolution perInch{std::round(x / kInchesPerMetre), std::round(y / kInchesPerMetre)};
    if (std::abs(perInch.x * kInchesPerMetre - x) < 1 && std::abs(perInch.y * kInchesPerMetre - y) < 1) return perInch;
    return Resolution{x / 100, y / 100, Resolution::Unit::Centimetre};
}

std::pair<int, int> perMetre(const Resolution& resolution) {
    const double factor = resolution.unit == Resolution::Unit::Inch ? kInchesPerMetre : 100;
    const auto whole = [&](double count) { return static_cast<int>(std::clamp(std::round(count * factor), 1., 2e9)); };
    return {whole(resolution.x), whole(resolution.y)};
}

Metadata metadataAfter(const Recipe& recipe, const Shape& input, Metadata metadata) {
    const Shape output = outputShape(recipe, input);
    const Scale scale = scaleOf(recipe, input);
    if (std::optional<Resolution>& resolution = metadata.resolution) {
        if (scale.swapsAxes) std::swap(resolution->x, resolution->y);
        resolution->x *= scale.x;
        resolution->y *= scale.y;
    }
    const bool gainsASign = metadata.storedType == StoredType::UInt32 && output.levels.black < 0;
    const Tones tones =
        output.format.sample != input.format.sample || gainsASign ? Tones::Converted : tonesAfter(recipe);
    if (tones == Tones::Converted) metadata.storedType.reset();
    if (tones == Tones::Converted || output.levels != input.levels) metadata.declaredWhite.reset();
    metadata.description = descriptionAfter(metadata.description, {input.format, output.format, scale, tones});
    return metadata;
}

Metadata metadataToWrite(Metadata metadata, const Format& format, Strip strip) {
    dropUnsuitableProfile(metadata, format);
    if (strip == Strip::All) {
        metadata.exif = metadata.xmp = metadata.iptc = metadata.pngTexts = {};
        metadata.description = impersonalDescription(metadata.description);
        return metadata;
    }
    const bool withoutLocation = strip == Strip::Gps;
    updateExif(metadata, format, withoutLocation);
    updateXmp(metadata, format, withoutLocation);
    if (withoutLocation) {
        metadata.iptc = iptcWithoutLocation(metadata.iptc);
        metadata.pngTexts.clear();  // ImageMagick copies the EXIF's position into them.
    }
    return metadata;
}

}  // namespace warplight
