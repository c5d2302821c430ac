#include "app/files/tags/description.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <algorithm>
#include <array>

#include "app/files/tags/xml_edit.h"
#include "app/text.h"

namespace warplight {
namespace {

bool isImageJ(const QByteArray& description) { return description.startsWith("ImageJ="); }
bool isOme(const QByteArray& description) { return description.contains("openmicroscopy.org/Schemas/OME"); }
bool isTifffile(const QByteArray& description) {
    return description.startsWith('{') && description.contains(R"("shape":)");
}

QString scaled(QStringView number, double factor) {
    return QString::fromStdString(formatNumber(number.toDouble() * factor));
}

QByteArray keyOfLine(const QByteArray& line) { return line.left(line.indexOf('=')); }

/// The size of ImageJ's pixels is the TIFF's resolution, and not in here.
QByteArray imageJAfter(const QByteArray& description, Tones tones, const Scale& scale) {
    static const QByteArrayList ofDisplayRange = {"min", "max"};
    static const QByteArrayList ofSampleUnits = {"cf", "c0", "c1", "c2", "c3", "c4", "vunit"};
    QByteArrayList lines;
    for (const QByteArray& line : description.split('\n')) {
        const QByteArray key = keyOfLine(line);
        if (tones != Tones::Kept && ofDisplayRange.contains(key)) continue;
        if (tones == Tones::Converted && ofSampleUnits.contains(key)) continue;
        if (key == "xorigin" || key == "yorigin") {  // In pixels.
            const QString origin = scaled(QString(line.mid(key.size() + 1)), key == "xorigin" ? scale.x : scale.y);
            if (!scale.swapsAxes) lines << key + '=' + origin.toLatin1();
        } else {
            lines << line;
        }
    }
    return lines.join('\n');
}

XmlEdit omePixelsAfter(const XmlItem& item, const Change& change) {
    const auto& [source, result, scale, tones] = change;
    const QStringView name = item.localName;
    if (name == u"SizeX") return {.value = QString::number(result.width)};
    if (name == u"SizeY") return {.value = QString::number(result.height)};
    if (name == u"PhysicalSizeX" && scale.x != 1) return {.value = scaled(item.value, 1 / scale.x)};
    if (name == u"PhysicalSizeY" && scale.y != 1) return {.value = scaled(item.value, 1 / scale.y)};
    if (name == u"SizeC")
        return {.value = QString::number(item.value.toLongLong() * result.channels / source.channels)};
    if (name == u"BigEndian") return {.value = "false"};
    const bool converted = tones == Tones::Converted;
    if (name == u"Type" && (converted || item.value == u"double" || item.value == u"bit"))
        return {.value = result.sample == Sample::U8 ? "uint8" : result.sample == Sample::U16 ? "uint16" : "float"};
    return {.remove = converted && name == u"SignificantBits"};
}

QByteArray omeAfter(QByteArray description, const Change& change) {
    if (change.scale.swapsAxes) {
        description.replace("PhysicalSizeX", "PhysicalSize?").replace("PhysicalSizeY", "PhysicalSizeX");
        description.replace("PhysicalSize?", "PhysicalSizeY");
    }
    // A UUID element names the file that holds a plane. Left in, a reader would fetch the unfiltered one.
    static const QRegularExpression fileName(R"(FileName\s*=\s*("[^"]*"|'[^']*'))");
    QSet<QString> files;
    for (const QRegularExpressionMatch& match : fileName.globalMatch(description)) files << match.captured(1);

    const auto edit = [&](const XmlItem& item) -> XmlEdit {
        if (item.element == u"Pixels") return omePixelsAfter(item, change);
        if (item.localName == u"SamplesPerPixel") return {.value = QString::number(change.result.channels)};
        return {.remove = item.element.isEmpty() && item.localName == u"UUID" && files.size() == 1};
    };
    return editXml(description, edit).value_or(description);
}

/// Its shape ends in rows and columns, and then samples if there are several.
QByteArray tifffileAfter(const QByteArray& description, const Format& source, const Format& result) {
    QJsonObject object = QJsonDocument::fromJson(description).object();
    QJsonArray shape = object["shape"].toArray();
    if (shape.isEmpty()) return description;
    const qsizetype rows = shape.size() - (source.channels > 1 ? 3 : 2);
    if (rows < 0 || shape[rows] != source.height || shape[rows + 1] != source.width ||
        source.channels != result.channels) {
        object.remove("shape");
        object.remove("axes");
        if (object.isEmpty()) return {};
    } else {
        if (source.withSize(result.width, result.height) == source) return description;
        shape[rows] = result.height;
        shape[rows + 1] = result.width;
        object["shape"] = shape;
    }
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

}  // namespace

bool describesStack(const QByteArray& description) {
    return isImageJ(description) || isOme(description) || isTifffile(description);
}

int imageJImageCount(const QByteArray& description) {
    static const QRegularExpression count(R"(\nimages=(\d+))");
    return isImageJ(description) ? count.match(description).captured(1).toInt() : 0;
}

QByteArray descriptionAfter(const QByteArray& description, const Change& change) {
    if (isImageJ(description)) return imageJAfter(description, change.tones, change.scale);
    if (isOme(description)) return omeAfter(description, change);
    if (isTifffile(description)) return tifffileAfter(description, change.source, change.result);
    return description;
}

QByteArray descriptionOfOnePage(const QByteArray& description) {
    if (imageJImageCount(description) <= 1) return description;
    static const QByteArrayList ofAxes = {"images", "channels", "slices", "frames", "hyperstack", "mode"};
    QByteArrayList lines = description.split('\n');
    lines.removeIf([](const QByteArray& line) { return ofAxes.contains(keyOfLine(line)); });
    return lines.join('\n');
}

QByteArray impersonalDescription(const QByteArray& description) {
    if (isImageJ(description)) return description;
    if (!isOme(description)) return {};
    const auto edit = [](const XmlItem& item) -> XmlEdit {
        constexpr std::array kPersonal = {
            u"Experimenter", u"ExperimenterGroup",     u"ExperimenterRef", u"ExperimenterGroupRef", u"AcquisitionDate",
            u"Description",  u"StructuredAnnotations", u"AnnotationRef",   u"SerialNumber",         u"Rights"};
        return {.remove = std::ranges::any_of(kPersonal, [&](QStringView name) { return item.localName == name; }) ||
                          (item.element == u"Image" && item.localName == u"Name")};
    };
    return editXml(description, edit).value_or(QByteArray());
}

}  // namespace warplight
