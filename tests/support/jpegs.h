#pragma once

#include <QByteArray>
#include <cstdint>
#include <span>

#include "app/image/image.h"

namespace warplight::test {

struct JpegStyle {
    int quality = 90;
    bool halvesChroma = true;
    bool optimized = false;
    bool progressive = false;
    int restartInterval = 0;
    int orientation = 1;
};

/// Straight through libvips and libjpeg, with none of our code. For 8-bit grey or RGB.
QByteArray encodeJpeg(const Image& image, const JpegStyle& style = {});
/// As stored, whatever the orientation. Throws at any warning.
Image decodeJpeg(const QByteArray& jpeg);

std::span<const std::uint8_t> octetsOf(const QByteArray& file);

}  // namespace warplight::test
