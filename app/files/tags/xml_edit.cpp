#include "app/files/tags/xml_edit.h"

#include <QXmlStreamReader>

namespace warplight {
namespace {

using Edit = std::function<XmlEdit(const XmlItem&)>;

QStringView localNameOf(QStringView name) { return name.mid(name.indexOf(':') + 1); }

/// Returns whether anything changed.
bool copyElementStart(QXmlStreamReader& reader, QXmlStreamWriter& writer, const Edit& edit) {
    const QString name = reader.qualifiedName().toString();
    const XmlEdit whole = edit({name, localNameOf(name)});
    if (whole.remove) {
        reader.skipCurrentElement();
        return true;
    }

    bool changed = false;
    writer.writeStartElement(name);
    for (const QXmlStreamAttribute& attribute : reader.attributes()) {
        const QStringView key = attribute.qualifiedName();
        const XmlEdit part =
            key.startsWith(u"xmlns") ? XmlEdit() : edit({key, localNameOf(key), localNameOf(name), attribute.value()});
        if (!part.remove) writer.writeAttribute(key, part.value ? QStringView(*part.value) : attribute.value());
        changed = changed || part.remove || (part.value && *part.value != attribute.value());
    }
    if (whole.value) {
        changed = reader.readElementText(QXmlStreamReader::SkipChildElements) != *whole.value || changed;
        writer.writeCharacters(*whole.value);
        writer.writeEndElement();
    }
    return changed;
}

}  // namespace

std::optional<QByteArray> editXml(const QByteArray& xml, const Edit& edit) {
    QXmlStreamReader reader(xml.left(xml.lastIndexOf('>') + 1));  // Writers pad with zeros.
    reader.setNamespaceProcessing(false);
    QByteArray edited;
    QXmlStreamWriter writer(&edited);
    bool changed = false;
    while (reader.readNext() != QXmlStreamReader::EndDocument) {
        if (reader.hasError() || reader.isDTD()) return {};
        if (reader.isStartElement()) {
            changed = copyElementStart(reader, writer, edit) || changed;
        } else if (!reader.isStartDocument() || !reader.documentVersion().isEmpty()) {
            writer.writeCurrentToken(reader);
        }
    }
    return changed ? edited : xml;
}

}  // namespace warplight
