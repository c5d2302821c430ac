#include "ui/window/model/colour_profile.h"

#include <QColorSpace>
#include <QImage>
#include <array>

namespace warplight::ui {
namespace {

using Ramp = std::array<quint16, kProfileSide>;

QImage cubeOf(const Ramp& ramp) {
    QImage cube(kProfileSide * kProfileSide, kProfileSide, QImage::Format_RGBX64);
    auto* entry = reinterpret_cast<QRgba64*>(cube.bits());
    for (const quint16 blue : ramp)
        for (const quint16 green : ramp)
            for (const quint16 red : ramp) *entry++ = qRgba64(red, green, blue, 65535);
    return cube;
}

Ramp greysInSrgb(Ramp ramp, const QColorSpace& space) {
    QImage greys(reinterpret_cast<uchar*>(ramp.data()), kProfileSide, 1, QImage::Format_Grayscale16);
    greys.setColorSpace(space);
    const QImage converted = greys.convertedToColorSpace(QColorSpace::SRgb, QImage::Format_RGBX64);
    for (int index = 0; index < kProfileSide; ++index) ramp[index] = converted.pixelColor(index, 0).rgba64().green();
    return ramp;
}

}  // namespace

cv::Mat colourProfileTable(const QByteArray& icc) {
    if (icc.isEmpty()) return {};
    const QColorSpace space = QColorSpace::fromIccProfile(icc);
    if (!space.isValid() || space == QColorSpace::SRgb || space.colorModel() == QColorSpace::ColorModel::Cmyk)
        return {};

    Ramp ramp{};
    for (int index = 0; index < kProfileSide; ++index)
        ramp[index] = qRound(65535. * index * index / (kProfileSide - 1) / (kProfileSide - 1));
    const bool grey = space.colorModel() == QColorSpace::ColorModel::Gray;
    QImage cube = cubeOf(grey ? greysInSrgb(ramp, space) : ramp);
    if (!grey) cube.applyColorTransform(space.transformationToColorSpace(QColorSpace::SRgb));
    return cv::Mat(cube.height(), cube.width(), CV_16UC4, cube.bits()).clone();
}

}  // namespace warplight::ui
