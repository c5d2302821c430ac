#pragma once

#include <QByteArray>
#include <string>
#include <string_view>

#include "app/files/metadata.h"

namespace warplight {

/// Takes the IPTC records out of Photoshop's resources, where a JPEG keeps them beside a thumbnail and settings.
void readPhotoshopResources(std::string_view resources, Metadata& metadata);
std::string photoshopResourcesOf(std::string_view iptc);

QByteArray iptcWithoutLocation(std::string_view iptc);

}  // namespace warplight
