#pragma once

#include "app/files/metadata.h"

namespace warplight {

/// Resets the orientation, sets the size and resolution, and drops thumbnails and references to attached images.
void updateXmp(Metadata& metadata, const Format& format, bool withoutLocation);

}  // namespace warplight
