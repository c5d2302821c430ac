#pragma once

#include <QByteArray>
#include <QString>
#include <functional>
#include <optional>

namespace warplight {

/// An attribute, or an element with all that is inside it.
struct XmlItem {
    QStringView name;  ///< With its prefix, if any.
    QStringView localName;
    QStringView element;  ///< The local name of an attribute's element; empty for an element itself.
    QStringView value;    ///< Of an attribute.
};

struct XmlEdit {
    bool remove = false;
    std::optional<QString> value;
};

/// The very same bytes if `edit` changes nothing, and nothing if the XML is not well formed.
std::optional<QByteArray> editXml(const QByteArray& xml, const std::function<XmlEdit(const XmlItem&)>& edit);

}  // namespace warplight
