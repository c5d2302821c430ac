#pragma once

#include "app/files/decode/decoders.h"
#include "app/files/tags/directory.h"

// The grey and RGB pages that libvips refuses (packed depths such as 12 bits, 64-bit float, tiles in separate planes)
// or gets wrong (grey in separate planes, float grey with associated alpha). libtiff decompresses them.

namespace warplight::decode {

bool needsUnpacking(const tiff::Fields& fields);

/// Throws Error for a kind of page that this cannot read either.
StoredPage unpackedPage(const InputFile& file, const tiff::Directory& page, Metadata metadata);

}  // namespace warplight::decode
