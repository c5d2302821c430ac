#pragma once

#include <QImage>
#include <QString>
#include <filesystem>

#include "app/engine/recipe.h"

namespace warplight::ui {

inline QString textOf(const std::filesystem::path& path) { return QString::fromStdString(path.string()); }
inline std::filesystem::path pathOf(const QString& text) { return text.toStdString(); }

/// Such as "6000 × 4000 · RGB · 8-bit".
QString textOf(const Format& format);
/// One text for each channel of the pixel.
QStringList sampleTexts(const cv::Mat& pixels, int x, int y);
/// Such as "R", "G" and "B".
QStringList channelNames(int channels);

/// The step that maps the levels to another sample type's whole range.
Step depthStep(Sample sample);

/// In 8 bits.
QImage toQImage(const Image& image);
Image fromQImage(const QImage& image);

}  // namespace warplight::ui
