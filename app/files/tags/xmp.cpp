#include "app/files/tags/xmp.h"

#include <algorithm>
#include <array>

#include "app/files/tags/directory.h"
#include "app/files/tags/xml_edit.h"

namespace warplight {
namespace {

/// A thumbnail, or a pointer to the gain map, depth map or video that followed the source's pixels.
bool isStale(const XmlItem& item) {
    constexpr std::array kStarts = {u"hdrgm:",  u"HDRGainMap:", u"Container:",         u"GContainer:",
                                    u"GDepth:", u"GImage:",     u"GCamera:MicroVideo", u"GCamera:MotionPhoto"};
    return item.localName == u"Thumbnails" || item.localName == u"HasExtendedXMP" ||
           std::ranges::any_of(kStarts, [&](QStringView start) { return item.name.startsWith(start); });
}

/// By name and not by namespace, since every maker of drones and editors has its own.
bool isLocation(QStringView name) {
    constexpr std::array kParts = {u"GPS", u"Latitude", u"Longitude", u"Longtitude", u"Altitude", u"Location"};
    constexpr std::array kNames = {u"City", u"State", u"ProvinceState", u"Country", u"CountryCode", u"CountryName"};
    return std::ranges::any_of(kParts, [&](QStringView part) { return name.contains(part, Qt::CaseInsensitive); }) ||
           std::ranges::any_of(kNames, [&](QStringView whole) { return name == whole; });
}

QString fraction(double value) {
    const tiff::Field terms{tiff::Type::Long, tiff::Field::rational(value).bytes};
    return QString("%1/%2").arg(qRound64(terms.number(0))).arg(qRound64(terms.number(1)));
}

std::optional<QString> currentValue(QStringView name, const Format& format,
                                    const std::optional<Resolution>& resolution) {
    if (name == u"Orientation") return "1";
    if (name == u"ImageWidth" || name == u"PixelXDimension") return QString::number(format.width);
    if (name == u"ImageLength" || name == u"ImageHeight" || name == u"PixelYDimension")
        return QString::number(format.height);
    if (!resolution) return {};
    if (name == u"XResolution") return fraction(resolution->x);
    if (name == u"YResolution") return fraction(resolution->y);
    if (name == u"ResolutionUnit") return QString::number(static_cast<int>(resolution->unit) + 1);
    return {};
}

}  // namespace

void updateXmp(Metadata& metadata, const Format& format, bool withoutLocation) {
    if (metadata.xmp.isEmpty()) return;
    const std::optional<QByteArray> edited = editXml(metadata.xmp, [&](const XmlItem& item) -> XmlEdit {
        if (isStale(item) || (withoutLocation && isLocation(item.localName))) return {.remove = true};
        return {.value = currentValue(item.localName, format, metadata.resolution)};
    });
    if (edited) {
        metadata.xmp = *edited;
    } else if (withoutLocation || metadata.xmp.contains("Orientation")) {
        metadata.xmp.clear();
        metadata.leftOut.emplace_back("XMP that is not well formed");
    }
}

}  // namespace warplight
