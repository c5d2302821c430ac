#pragma once

#include "app/files/metadata.h"
#include "app/files/tags/directory.h"

namespace warplight {

/// Takes a block with or without the "Exif" that precedes it in a JPEG.
QByteArray exifFromBlock(std::string_view block);
/// Empty, and marked as damaged, if the block cannot be read. Fields point into `exif`.
tiff::Directory exifDirectory(std::string_view exif);

/// 1 to 8.
int orientationIn(const tiff::Fields& fields);
std::optional<Resolution> resolutionIn(const tiff::Fields& fields);
void setResolution(tiff::Fields& fields, const Resolution& resolution);

/// Without the fields that say how pixels are stored. What is left can move between a TIFF page and an EXIF block.
tiff::Directory descriptiveFields(tiff::Directory directory);
/// Empty for an empty directory.
QByteArray exifFrom(const tiff::Directory& directory);

/// Resets the orientation, sets the size and resolution, and drops the thumbnail.
void updateExif(Metadata& metadata, const Format& format, bool withoutLocation);

}  // namespace warplight
