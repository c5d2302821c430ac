#include "app/files/jpeg.h"

#include <algorithm>
#include <bit>

#include "app/files/decode/vips_pages.h"

namespace warplight::decode {

StoredPages jpeg(std::string_view bytes, int enoughSide) {
    const JpegHeader header = readJpegHeader(bytes);
    const Format& stored = header.stored;
    const unsigned spare = enoughSide == 0 ? 1 : std::max(stored.width, stored.height) / enoughSide;
    const unsigned most = std::min({8, stored.width, stored.height});
    const auto shrink = static_cast<int>(std::bit_floor(std::clamp(spare, 1U, most)));

    // libjpeg warns alike of damage and of harmless stray bytes, so it gets a copy without those.
    const auto pixels = [=](const Job& job) {
        const std::string bare = bareJpeg(bytes);
        return pageOf(load("jpegload", bare, vips::VImage::option()->set("shrink", shrink)), header.metadata)
            .pixels(job);
    };
    StoredPage page{{stored, header.metadata}, header.orientation, pixels};
    if (stored.channels == 4) {
        const std::string bare = bareJpeg(bytes);
        page.header = pageOf(load("jpegload", bare), header.metadata).header;
    }
    return {page};
}

}  // namespace warplight::decode
