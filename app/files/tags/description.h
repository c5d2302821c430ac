#pragma once

#include <QByteArray>
#include <cstdint>

#include "app/filters/filter.h"

// ImageJ, OME and tifffile keep a stack's axes and calibration in its first page's description.

namespace warplight {

/// Whether it is one of these, and so has a meaning only in a TIFF.
bool describesStack(const QByteArray& description);

/// How many images ImageJ says that there are; 0 for any other description.
int imageJImageCount(const QByteArray& description);

/// What a recipe does to the samples.
enum class Tones : std::uint8_t {
    Kept,       ///< They are only moved or resampled.
    Filtered,   ///< They have other values, in the same units.
    Converted,  ///< They are of another type or scale.
};

struct Change {
    Format source;
    Format result;
    Scale scale;
    Tones tones = Tones::Kept;
};

/// True of the result of a recipe. A plain comment stays as it is.
QByteArray descriptionAfter(const QByteArray& description, const Change& change);

/// ImageJ's description for one page that has been taken out of its stack. Any other stays as it is.
QByteArray descriptionOfOnePage(const QByteArray& description);

/// Axes and calibration, without names, dates and comments.
QByteArray impersonalDescription(const QByteArray& description);

}  // namespace warplight
