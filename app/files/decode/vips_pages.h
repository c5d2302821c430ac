#pragma once

#include <vips/vips8>

#include "app/files/decode/decoders.h"

namespace warplight::decode {

/// Reads the header with one of libvips' loaders, such as "pngload".
vips::VImage load(std::string_view loader, std::string_view bytes, vips::VOption* options = vips::VImage::option(),
                  VipsFailOn failOn = VIPS_FAIL_ON_WARNING);

/// One of the `count` pages that `image` holds above each other, as grey or RGB in one of our sample types.
/// `metadata` learns what that conversion changes.
StoredPage pageOf(vips::VImage image, Metadata metadata, int index = 0, int count = 1);

}  // namespace warplight::decode
