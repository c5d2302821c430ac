#pragma once

#include "app/files/decode/decoders.h"
#include "app/files/tags/directory.h"

// The grey and RGB pages that cameras and instruments write and libvips refuses: packed depths such as 12 bits,
// 64-bit float, and tiles in separate planes. libtiff decompresses them.

namespace warplight::decode {

bool needsUnpacking(const tiff::Fields& fields);

/// Throws Error for a kind of page that this cannot read either.
StoredPage unpackedPage(const InputFile& file, const tiff::Directory& page, Metadata metadata);

}  // namespace warplight::decode
