#include "app/files/decode/vips_pages.h"
#include "app/files/png_chunks.h"

namespace warplight::decode {

StoredPages png(std::string_view bytes) {
    const auto [stored, orientation, metadata] = readPngHeader(bytes);
    const auto pixels = [bytes](const Job& job) {
        return pageOf(load("pngload", bytes, vips::VImage::option()->set("unlimited", true)), {}).pixels(job);
    };
    return {{{stored, metadata}, orientation, pixels}};
}

}  // namespace warplight::decode
