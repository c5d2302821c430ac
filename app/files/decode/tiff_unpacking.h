#pragma once

#include "app/files/decode/decoders.h"
#include "app/files/tags/directory.h"

// Plain grey and RGB pages, straight from libtiff. libvips refuses some of them (packed depths such as 12 bits, 64-bit
// float, tiles in separate planes) and gets others wrong (grey in separate planes, float grey with associated alpha).

namespace warplight::decode {

/// Whether a page is left to libvips instead, as palettes, inks and signed samples are.
bool suitsLibvips(const tiff::Fields& fields);

/// Throws Error for a kind of page that this cannot read either.
StoredPage unpackedPage(const InputFile& file, const tiff::Directory& page, Metadata metadata);

}  // namespace warplight::decode
