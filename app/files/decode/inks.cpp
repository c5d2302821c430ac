#include "app/files/decode/inks.h"

#include "app/files/decode/vips_pages.h"
#include "app/files/libvips.h"

namespace warplight::decode {

cv::Mat inksAsRgb(const cv::Mat& inks, const QByteArray& profile, const Job& job) {
    using vips::VImage;
    startVips();
    const VImage image =
        VImage::new_from_memory(inks.data, formatOf(inks).bytes(), inks.cols, inks.rows, 4, VIPS_FORMAT_UCHAR)
            .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_CMYK));
    return pageOf(image, {.icc = profile}).pixels(job);
}

Metadata withoutInks(Metadata metadata) {
    metadata.icc.clear();
    metadata.leftOut.emplace_back("the CMYK inks (they became sRGB)");
    return metadata;
}

}  // namespace warplight::decode
